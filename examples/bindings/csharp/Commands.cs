using System.Numerics;

namespace Windup
{
    /// <summary>A place, a direction or a velocity, in metres. The ground is x and z, and y is up.</summary>
    public readonly struct Vec3
    {
        public readonly double X;
        public readonly double Y;
        public readonly double Z;

        public Vec3(double x, double y, double z) => (X, Y, Z) = (x, y, z);

        public static implicit operator Vec3(Vector3 from) => new(from.X, from.Y, from.Z);
        public static explicit operator Vector3(Vec3 from) => new((float)from.X, (float)from.Y, (float)from.Z);

        public override string ToString() => System.FormattableString.Invariant($"({X}, {Y}, {Z})");
    }

    /// <summary>What a press points at. The default is nothing, and an actor's id converts to one.</summary>
    public readonly struct Aim
    {
        public readonly AimKind Kind;
        public readonly ActorId Actor;
        public readonly Vec3 Vector;

        private Aim(AimKind kind, ActorId actor, Vec3 vector) => (Kind, Actor, Vector) = (kind, actor, vector);

        public static implicit operator Aim(ActorId actor) => new(AimKind.Actor, actor, default);
        public static Aim At(Vec3 point) => new(AimKind.Point, default, point);
        public static Aim Along(Vec3 direction) => new(AimKind.Direction, default, direction);
    }

    public partial struct Command
    {
        /// <summary>Uses a skill once. With <paramref name="approach"/>, it walks into reach first.</summary>
        public static Command Press(SkillId skill, Aim target = default, bool approach = false) =>
            new() { Kind = CommandKind.Press, Skill = skill, Target = target, Approach = approach };

        /// <summary>Uses a skill whenever it can start, until a release.</summary>
        public static Command Hold(SkillId skill, Aim target = default) =>
            new() { Kind = CommandKind.Hold, Skill = skill, Target = target };

        /// <summary>Lets go of a held skill, which fires one that is charging up.</summary>
        public static Command Release(SkillId skill) => new() { Kind = CommandKind.Release, Skill = skill };

        /// <summary>Interrupts the actor's own cast, and drops its waiting press.</summary>
        public static Command Cancel() => new() { Kind = CommandKind.Cancel };

        /// <summary>Walks this way until the next move. Zeros stop.</summary>
        public static Command Move(Vec3 way) => new() { Kind = CommandKind.Move, Vector = way };

        /// <summary>Walks straight to a place, with <paramref name="afterwards"/> after its other waypoints.</summary>
        public static Command MoveTo(Vec3 goal, bool afterwards = false, double notice = 0) =>
            new() { Kind = CommandKind.MoveTo, Vector = goal, Afterwards = afterwards, Notice = notice };

        /// <summary>Faces an actor, a point or a direction.</summary>
        public static Command Turn(Aim towards) => new() { Kind = CommandKind.Turn, Target = towards };

        /// <summary>Says how many seconds ago the others were where the actor's player sees them.</summary>
        public static Command LookBack(double lag) => new() { Kind = CommandKind.LookBack, Lag = lag };

        /// <summary>Lets a cast go on from a hit's <c>wait</c>.</summary>
        public static Command Proceed(SkillId skill) => new() { Kind = CommandKind.Proceed, Skill = skill };
    }
}
