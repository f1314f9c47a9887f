using System;
using System.IO;
using Windup;

namespace Consumer
{
    /// <summary>The fight of golden.cpp.</summary>
    internal static class Golden
    {
        private static readonly ActorId[] Heroes = new ActorId[8];
        private static long dice = 1;

        public static string Play(string folder)
        {
            using var files = new Files();
            files.AddPath(Path.Combine(folder, "format-2/abilities.json"));
            files.Add("since-0.2.json", File.ReadAllBytes(Path.Combine(folder, "since-0.2.json")));
            using Content content = Content.Compile(files);
            using World world = Start(content);
            long sum = 0;
            long total = 0;
            for (int step = 1; step <= 2400; ++step)
            {
                foreach (ActorId hero in Heroes)
                {
                    if (Roll(4) == 0)
                    {
                        Command asked = Choose(content);
                        asked.At = world.Now() + (0.01 * (1 + Roll(8)));
                        world.Submit(hero, asked);
                    }
                    if (step % 100 == 0)
                    {
                        world.TryRevive(hero);
                    }
                }
                world.Step(0.05);
                foreach (Event each in world.Events())
                {
                    long actors = (long)((each.Actor.Value + each.Other.Value) % 1000);
                    long at = (long)Math.Round(each.At * 1e6);
                    sum = ((sum * 31) + at + (int)each.Kind + actors + each.Skill.Value + Math.Abs(each.Amount)) % 1000000007;
                    ++total;
                }
                if (step % 500 == 0)
                {
                    world.Load(world.Save());
                }
            }
            return FormattableString.Invariant($"{total} events, sum {sum}, checksum {(long)world.Checksum()}");
        }

        private static int Roll(int sides)
        {
            dice = dice * 48271 % 2147483647;
            return (int)(dice % sides);
        }

        private static Vec3 Spot() => new((Roll(14001) - 7000) / 1000.0, 0, (Roll(14001) - 7000) / 1000.0);

        private static World Start(Content content)
        {
            var world = new World(content, new WorldDef { Lateness = 0.12, Seed = 77 });
            world.SetTerrain("{\"obstacles\": [{\"at\": [2, 1], \"radius\": 0.8}]}");
            for (uint i = 0; i < Heroes.Length; ++i)
            {
                Heroes[i] = world.Spawn(new ActorDef { Team = 1 + (i % 2), Level = 30, Health = 500, At = Spot(), Radius = 0.35 });
                world.Equip(Heroes[i], new ItemId(1 + (i % 2)));
            }
            foreach (string key in "guard ghoul rat".Split(' '))
            {
                world.SpawnNpc(key, Spot());
            }
            return world;
        }

        private static Command Choose(Content content)
        {
            Span<SkillId> skills = content.Skills();
            SkillId used = skills[Roll(skills.Length)];
            ActorId other = Heroes[Roll(Heroes.Length)];
            Vec3 point = Spot();
            Command[] choices =
            {
                Command.Press(used, other), Command.Press(used, Aim.At(point)), Command.Press(used, Aim.Along(point)),
                Command.Press(used), Command.Hold(used, other), Command.Release(used), Command.Cancel(),
                Command.Move(point), Command.MoveTo(point), Command.Turn(other),
            };
            return choices[Roll(choices.Length)];
        }
    }
}
