// Unity's IL2CPP can call only static methods from native code, so each finds its space by the user pointer.

using System;
using System.Runtime.InteropServices;

namespace Windup
{
    public sealed unsafe partial class World
    {
        private readonly SpaceLink? link;

        /// <summary>In a game's own space.</summary>
        public World(Content content, Space space, WorldDef? def = null)
        {
            parent = space ?? throw new ArgumentNullException(nameof(space));
            link = new SpaceLink(space);
            var given = new NativeWorldDef(def ?? new WorldDef());
            NativeSpace table = link.Table(space is ExactSpace);
            IntPtr made = default;
            Result result = Native.windup_world_create_in(
                content, &given, (UIntPtr)sizeof(NativeWorldDef), &table, (UIntPtr)sizeof(NativeSpace), &made);
            SetHandle(made);
            Errors.Check(result);
        }
    }

    /// <summary>IL2CPP knows it by this name.</summary>
    [AttributeUsage(AttributeTargets.Method)]
    internal sealed class MonoPInvokeCallbackAttribute : Attribute
    {
        public MonoPInvokeCallbackAttribute(Type signature) => Signature = signature;

        public Type Signature { get; }
    }

    internal struct NativeSpace
    {
        public IntPtr User;
        public IntPtr PositionOf, FindNear, Push, Add, Remove, Place, SetVelocity, CatchUp, EndStep, ResetClock;
        public IntPtr PositionAt, Obstruction, IsBlocked;
    }

    /// <summary>Its handle is weak, so that a space which holds its world can still be collected.</summary>
    internal sealed unsafe class SpaceLink
    {
        private static readonly System.Collections.Generic.List<Delegate> Kept = new();
        private static readonly NativeSpace Callbacks = new()
        {
            PositionOf = Keep<PositionOfCall>(PositionOf),
            FindNear = Keep<FindNearCall>(FindNear),
            Push = Keep<MoveCall>(Push),
            Add = Keep<AddCall>(Add),
            Remove = Keep<RemoveCall>(Remove),
            Place = Keep<MoveCall>(Place),
            SetVelocity = Keep<MoveCall>(SetVelocity),
            CatchUp = Keep<CatchUpCall>(CatchUp),
            EndStep = Keep<ClockCall>(EndStep),
            ResetClock = Keep<ClockCall>(ResetClock),
            PositionAt = Keep<PositionAtCall>(PositionAt),
            Obstruction = Keep<ObstructionCall>(Obstruction),
            IsBlocked = Keep<IsBlockedCall>(IsBlocked),
        };

        private GCHandle weak;

        public SpaceLink(Space space) => weak = GCHandle.Alloc(space, GCHandleType.Weak);

        ~SpaceLink() => weak.Free();

        public NativeSpace Table(bool isExact)
        {
            NativeSpace table = Callbacks;
            table.User = GCHandle.ToIntPtr(weak);
            table.PositionAt = isExact ? table.PositionAt : IntPtr.Zero;
            return table;
        }

        private static IntPtr Keep<T>(T callback) where T : Delegate
        {
            Kept.Add(callback);
            return Marshal.GetFunctionPointerForDelegate(callback);
        }

        private static Space Of(IntPtr user) => (Space)GCHandle.FromIntPtr(user).Target;

        [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
        private delegate void PositionOfCall(IntPtr user, ActorId actor, Vec3* at);

        [MonoPInvokeCallback(typeof(PositionOfCall))]
        private static void PositionOf(IntPtr user, ActorId actor, Vec3* at)
        {
            try { *at = Of(user).PositionOf(actor); }
            catch (Exception caught) { Errors.Keep(caught); }
        }

        [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
        private delegate UIntPtr FindNearCall(IntPtr user, Vec3* centre, double radius, ActorId* found, UIntPtr capacity);

        [MonoPInvokeCallback(typeof(FindNearCall))]
        private static UIntPtr FindNear(IntPtr user, Vec3* centre, double radius, ActorId* found, UIntPtr capacity)
        {
            try { return (UIntPtr)Of(user).FindNear(*centre, radius, new Span<ActorId>(found, (int)capacity)); }
            catch (Exception caught) { Errors.Keep(caught); return default; }
        }

        [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
        private delegate void MoveCall(IntPtr user, ActorId actor, Vec3* vector, double now);

        [MonoPInvokeCallback(typeof(MoveCall))]
        private static void Push(IntPtr user, ActorId actor, Vec3* by, double now)
        {
            try { Of(user).Push(actor, *by, now); }
            catch (Exception caught) { Errors.Keep(caught); }
        }

        [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
        private delegate void AddCall(IntPtr user, NativeBody* body, double now);

        [MonoPInvokeCallback(typeof(AddCall))]
        private static void Add(IntPtr user, NativeBody* body, double now)
        {
            try { Of(user).Add(body->Read(), now); }
            catch (Exception caught) { Errors.Keep(caught); }
        }

        [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
        private delegate void RemoveCall(IntPtr user, ActorId actor);

        [MonoPInvokeCallback(typeof(RemoveCall))]
        private static void Remove(IntPtr user, ActorId actor)
        {
            try { Of(user).Remove(actor); }
            catch (Exception caught) { Errors.Keep(caught); }
        }

        [MonoPInvokeCallback(typeof(MoveCall))]
        private static void Place(IntPtr user, ActorId actor, Vec3* at, double now)
        {
            try { Of(user).Place(actor, *at, now); }
            catch (Exception caught) { Errors.Keep(caught); }
        }

        [MonoPInvokeCallback(typeof(MoveCall))]
        private static void SetVelocity(IntPtr user, ActorId actor, Vec3* velocity, double now)
        {
            try { Of(user).SetVelocity(actor, *velocity, now); }
            catch (Exception caught) { Errors.Keep(caught); }
        }

        [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
        private delegate void CatchUpCall(IntPtr user, ActorId actor, double now);

        [MonoPInvokeCallback(typeof(CatchUpCall))]
        private static void CatchUp(IntPtr user, ActorId actor, double now)
        {
            try { Of(user).CatchUp(actor, now); }
            catch (Exception caught) { Errors.Keep(caught); }
        }

        [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
        private delegate void ClockCall(IntPtr user, double now);

        [MonoPInvokeCallback(typeof(ClockCall))]
        private static void EndStep(IntPtr user, double now)
        {
            try { Of(user).EndStep(now); }
            catch (Exception caught) { Errors.Keep(caught); }
        }

        [MonoPInvokeCallback(typeof(ClockCall))]
        private static void ResetClock(IntPtr user, double now)
        {
            try { Of(user).ResetClock(now); }
            catch (Exception caught) { Errors.Keep(caught); }
        }

        [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
        private delegate void PositionAtCall(IntPtr user, ActorId actor, double then, Vec3* at);

        [MonoPInvokeCallback(typeof(PositionAtCall))]
        private static void PositionAt(IntPtr user, ActorId actor, double then, Vec3* at)
        {
            try { *at = ((ExactSpace)Of(user)).PositionAt(actor, then); }
            catch (Exception caught) { Errors.Keep(caught); }
        }

        [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
        private delegate double ObstructionCall(IntPtr user, Vec3* start, Vec3* end, double radius);

        [MonoPInvokeCallback(typeof(ObstructionCall))]
        private static double Obstruction(IntPtr user, Vec3* start, Vec3* end, double radius)
        {
            try { return Of(user).Obstruction(*start, *end, radius); }
            catch (Exception caught) { Errors.Keep(caught); return double.PositiveInfinity; }
        }

        [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
        private delegate byte IsBlockedCall(IntPtr user, Vec3* at);

        [MonoPInvokeCallback(typeof(IsBlockedCall))]
        private static byte IsBlocked(IntPtr user, Vec3* at)
        {
            try { return Of(user).IsBlocked(*at) ? (byte)1 : (byte)0; }
            catch (Exception caught) { Errors.Keep(caught); return 0; }
        }
    }
}
