using System;
using Windup;

namespace First
{
    internal static class Fireball
    {
        public static void Play()
        {
            using var content = Content.Load("fireball.json");
            using var world = new World(content);
            ActorId mage = world.Spawn();
            ActorId goblin = world.Spawn(new ActorDef { Team = 2, At = new Vec3(5, 0, 0), Radius = 0.5 });

            world.Submit(mage, Command.Press(content.FindSkill("fireball"), goblin));
            world.Step(1.0);
            foreach (Event happened in world.Events())
            {
                Console.WriteLine($"{happened.At} s: {happened.Kind}");
            }
        }
    }
}
