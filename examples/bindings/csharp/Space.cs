using System;

namespace Windup
{
    /// <summary>
    /// A game's own positions and collision. Its methods must not call their world. If one throws, the
    /// world's call goes on to its end, and then throws that.
    /// </summary>
    public abstract class Space
    {
        /// <summary>Where the actor is.</summary>
        public abstract Vec3 PositionOf(ActorId actor);

        /// <summary>
        /// Lists everyone whose edge is within the radius, on the ground, and any others. It returns how
        /// many there are, and is called again with more room if they do not fit.
        /// </summary>
        public abstract int FindNear(Vec3 centre, double radius, Span<ActorId> found);

        /// <summary>Moves the actor at once, as far as collision allows.</summary>
        public abstract void Push(ActorId actor, Vec3 by, double now);

        /// <summary>An actor has spawned, been loaded, or come into a client's view.</summary>
        public virtual void Add(in Body body, double now) { }

        /// <summary>It has left.</summary>
        public virtual void Remove(ActorId actor) { }

        /// <summary>Puts the actor somewhere, whatever is in the way.</summary>
        public virtual void Place(ActorId actor, Vec3 at, double now) { }

        /// <summary>The velocity that the rules want the actor to have from now on.</summary>
        public virtual void SetVelocity(ActorId actor, Vec3 velocity, double now) { }

        /// <summary>Moves one actor up to an instant, which may be inside a step.</summary>
        public virtual void CatchUp(ActorId actor, double now) { }

        /// <summary>Moves everyone up to the end of a step.</summary>
        public virtual void EndStep(double now) { }

        /// <summary>The clock starts or jumps, and nothing moves.</summary>
        public virtual void ResetClock(double now) { }

        /// <summary>How far a circle gets before something fixed stops it. Infinite if the way is clear.</summary>
        public virtual double Obstruction(Vec3 start, Vec3 goal, double radius) => double.PositiveInfinity;

        /// <summary>Whether nobody may be teleported or summoned to that spot.</summary>
        public virtual bool IsBlocked(Vec3 at) => false;
    }

    /// <summary>A space in which the rules see those who move exactly, and not as of the last step.</summary>
    public abstract class ExactSpace : Space
    {
        /// <summary>Where the actor is at that instant if it keeps its velocity, without moving it.</summary>
        public abstract Vec3 PositionAt(ActorId actor, double instant);
    }
}
