using System;
using System.Collections.Generic;
using System.Runtime.CompilerServices;
using System.Text;
using Windup;

namespace Consumer
{
    internal static class Tests
    {
        private static readonly SkillId Kick = new(1);
        private static readonly SkillId Fireball = new(2);
        private static readonly Aim East = Aim.Along(new Vec3(1, 0, 0));

        public static void Run(string path)
        {
            using Content content = Content.Load(path);
            MistakesThrow(content);
            AWarmFrameAllocatesNothing(content);
            ASpaceIsCalled(content);
            ForgottenHandlesAreFreed(content);
            AClientPredicts(content);
        }

        private static void Require(bool holds, [CallerLineNumber] int line = 0)
        {
            if (!holds)
            {
                throw new InvalidOperationException($"Tests.cs:{line} failed");
            }
        }

        private static T Throws<T>(Action act) where T : Exception
        {
            try
            {
                act();
            }
            catch (T thrown)
            {
                return thrown;
            }
            throw new InvalidOperationException($"It did not throw {typeof(T)}");
        }

        private static void MistakesThrow(Content content)
        {
            var world = new World(content);
            Require(Throws<WindupException>(() => world.Spawn(new ActorDef { Race = "elf" })).Refusal == Refusal.UnknownRace);
            Require(Throws<WindupException>(() => content.FindSkill("kück")).Message.Contains("\"kück\""));
            Require(Throws<WindupException>(() => world.SetTerrain(null!)).Result == Result.BadArgument);
            Require(!world.TryActor(new ActorId(5), out _) && Errors.LastRefusal == Refusal.UnknownActor);
            Require(content.Skill(Kick).Name == "Kick ü");
            world.Spawn();
            world.Submit(world.Actors()[0].Id, Command.Press(Kick));
            world.Step(1);
            Span<Event> kept = world.Events();
            world.Dispose();
            Require(kept[0].Kind == EventKind.CastStarted);
            Throws<ObjectDisposedException>(() => world.Step(1));

            using var files = new Files();
            files.Add("mine.json", Encoding.Unicode.GetBytes("{\"format\": 1,\n\"skils\": []}"));
            Require(!Content.TryCompile(files, out _) && files.Problems()[0] is { File: "mine.json", Line: 2 });
            Throws<ArgumentException>(() => content.FindSkill("kick\0ed"));
        }

        private static void AWarmFrameAllocatesNothing(Content content)
        {
            using var world = new World(content);
            using var bar = new Hotbar();
            ActorId hero = world.Spawn();
            ActorId enemy = world.Spawn(new ActorDef { Team = 2, Health = 1_000_000, At = new Vec3(1, 0, 0) });
            bar.Update(world, hero);
            int Play()
            {
                int blows = 0;
                for (int frame = 0; frame < 200; ++frame)
                {
                    world.Submit(hero, Command.Press(Kick));
                    world.Step(0.05);
                    foreach (ref readonly Event each in world.Events())
                    {
                        blows += each.Kind == EventKind.Damaged && each.Actor == enemy ? 1 : 0;
                    }
                    Require(world.Actors().Length == 2 && bar.Slots(world, hero, enemy)[0].Name == "Kick ü");
                    Require(world.Resource(hero, "mana") == 50);
                }
                return blows;
            }
            Play();
            long before = GC.GetAllocatedBytesForCurrentThread();
            Require(Play() == 20 && GC.GetAllocatedBytesForCurrentThread() == before);
            Require(new byte[64].Length == 64 && GC.GetAllocatedBytesForCurrentThread() > before);
        }

        private sealed class Corridor : ExactSpace
        {
            public Dictionary<ActorId, double> X { get; } = new();
            public World? World { get; set; }
            public bool PushesThrow { get; set; }

            public override Vec3 PositionOf(ActorId actor) => new(X[actor], 0, 0);
            public override Vec3 PositionAt(ActorId actor, double instant) => PositionOf(actor);
            public override void Add(in Body body, double now) => X[body.Actor] = body.At.X;
            public override void Remove(ActorId actor) => X.Remove(actor);

            public override int FindNear(Vec3 centre, double radius, Span<ActorId> found)
            {
                new List<ActorId>(X.Keys).ToArray().AsSpan().TryCopyTo(found);
                return X.Count;
            }

            public override void Push(ActorId actor, Vec3 by, double now)
            {
                GC.Collect();
                X[actor] += PushesThrow ? throw new NotSupportedException() : by.X;
            }
        }

        private static void ASpaceIsCalled(Content content)
        {
            var space = new Corridor();
            using var world = new World(content, space);
            ActorId goblin = world.Spawn(new ActorDef { Team = 2, At = new Vec3(5, 0, 0), Radius = 0.5 });
            world.Submit(world.Spawn(), Command.Press(Fireball, East));
            world.Step(1);
            Require(space.X[goblin] == 7 && world.Actor(goblin).Health == 70);

            space.PushesThrow = true;
            world.Submit(world.Spawn(), Command.Press(Fireball, East));
            Throws<NotSupportedException>(() => world.Step(2));
            world.Despawn(goblin);
            Require(space.X.Count == 2);
        }

        /// <summary>There are more than the library has room for at once, and each space holds its world.</summary>
        private static void ForgottenHandlesAreFreed(Content content)
        {
            for (int made = 1; made <= 70_000; ++made)
            {
                var space = new Corridor();
                space.World = new World(content, space);
                if (made % 1000 == 0)
                {
                    GC.Collect();
                    GC.WaitForPendingFinalizers();
                }
            }
        }

        private static void AClientPredicts(Content content)
        {
            using var world = new World(content);
            using var shown = new World(content);
            using var server = new Server(world, new ServerDef { Tick = 0.02 });
            using var client = new Client(shown);
            ClientId id = server.AddClient();
            ActorId hero = world.Spawn(new ActorDef { TaughtOnly = true });
            world.Teach(hero, Fireball, 1);
            server.Control(id, hero);
            Require(!shown.TrySubmit(hero, Command.Cancel()) && Errors.LastFault == Fault.NotConnected);
            var heard = new List<Message>();
            for (int frame = 0; frame < 150; ++frame)
            {
                double local = frame * 0.02;
                foreach (Datagram each in server.Step())
                {
                    Require(each.To == id && client.Receive(each.Bytes, local) == Fault.None);
                }
                heard.AddRange(server.Messages().ToArray());
                client.Update(local);
                if (frame == 50)
                {
                    shown.Submit(hero, Command.Press(Fireball, East));
                    Require(client.Cues()[0] is { Kind: EventKind.CastStarted, Cue: CueKind.Predicted });
                    client.Say(1, Encoding.UTF8.GetBytes("one"));
                }
                if (frame == 80)
                {
                    client.Say(1, Encoding.UTF8.GetBytes("two"));
                }
                if (client.Send(local) is { IsEmpty: false } datagram)
                {
                    server.Receive(id, datagram);
                }
            }
            Require(string.Join(",", heard.ConvertAll(each => Encoding.UTF8.GetString(each.Bytes))) == "one,two");
            Require(world.Resource(hero, "mana") == 20);
        }
    }
}
