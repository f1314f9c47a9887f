// Whatever the native library gives is copied, into room that is used again. So nothing can dangle,
// and reading a warm world allocates nothing.

using System;
using System.Diagnostics.CodeAnalysis;
using System.Runtime.InteropServices;
using System.Text;

namespace Windup
{
    /// <summary>Frees its native object when it is disposed or collected. Use it on one thread at a time.</summary>
    public abstract class Handle : SafeHandle
    {
        /// <summary>What must not be collected before this is.</summary>
        private protected object? parent;

        private protected Handle() : base(IntPtr.Zero, true) { }

        public override bool IsInvalid => handle == IntPtr.Zero;
    }

    /// <summary>The list that one method gives.</summary>
    internal sealed class Buffer<T>
    {
        private T[] items = Array.Empty<T>();

        public Span<T> Take(int count)
        {
            if (items.Length < count)
            {
                items = new T[Math.Max(count, items.Length * 2)];
            }
            return items.AsSpan(0, count);
        }

        public Span<T> Copy(ReadOnlySpan<T> from)
        {
            Span<T> into = Take(from.Length);
            from.CopyTo(into);
            return into;
        }
    }

    /// <summary>Names and labels come each frame, so the strings that were made of them are kept.</summary>
    internal static class Utf8
    {
        private const int Ways = 4;

        [ThreadStatic]
        private static (byte[]? Bytes, string Made)[]? kept;

        /// <summary>The native library would read only as far as a NUL.</summary>
        [return: NotNullIfNotNull("text")]
        public static string? Whole(string? text) =>
            text?.Contains('\0') == true ? throw new ArgumentException("The text has a NUL character.") : text;

        public static unsafe string Read(IntPtr text)
        {
            int length = 0;
            uint hash = 0;
            for (; text != IntPtr.Zero && ((byte*)text)[length] != 0; ++length)
            {
                hash = (hash * 31) + ((byte*)text)[length];
            }
            var bytes = new ReadOnlySpan<byte>((void*)text, length);
            kept ??= new (byte[]?, string)[1024 * Ways];
            var set = kept.AsSpan((int)(hash % 1024) * Ways, Ways);
            foreach (var each in set)
            {
                if (each.Bytes != null && bytes.SequenceEqual(each.Bytes))
                {
                    return each.Made;
                }
            }
            set[..^1].CopyTo(set[1..]);
            set[0] = (bytes.ToArray(), length == 0 ? "" : Encoding.UTF8.GetString(bytes));
            return set[0].Made;
        }
    }
}
