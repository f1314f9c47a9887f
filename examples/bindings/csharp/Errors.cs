using System;
using System.Runtime.ExceptionServices;
using System.Runtime.InteropServices;

namespace Windup
{
    /// <summary>A call has failed. Its message has the call's name and the cause.</summary>
    public sealed class WindupException : Exception
    {
        internal WindupException(Result result) : base(Errors.LastError)
        {
            Result = result;
            Refusal = Errors.LastRefusal;
            Fault = Errors.LastFault;
        }

        public Result Result { get; }
        public Refusal Refusal { get; }
        public Fault Fault { get; }
    }

    /// <summary>Why this thread's latest call failed, as after a <c>Try</c> method gives false.</summary>
    public static class Errors
    {
        /// <summary>What a space has thrown, which must not pass through native code.</summary>
        [ThreadStatic]
        private static ExceptionDispatchInfo? thrown;

        public static string LastError => Utf8.Read(Native.windup_last_error());
        public static Refusal LastRefusal => Native.windup_last_refusal();
        public static Fault LastFault => Native.windup_last_fault();

        internal static void Keep(Exception caught) => thrown ??= ExceptionDispatchInfo.Capture(caught);

        internal static void Check(Result result) => Passes(result, Result.Ok);

        internal static bool Passes(Result result, Result ordinary)
        {
            if (thrown is { } waiting)
            {
                thrown = null;
                waiting.Throw();
            }
            if (result != Result.Ok && result != ordinary)
            {
                throw new WindupException(result);
            }
            return result == Result.Ok;
        }
    }

    internal static partial class Native
    {
        private const string Library = "windup_c";

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern IntPtr windup_last_error();

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern Refusal windup_last_refusal();

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern Fault windup_last_fault();
    }
}
