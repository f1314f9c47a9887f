// Consumer golden FOLDER | Consumer tests CONTENT | Consumer first

using System;
using Consumer;

if (args[0] == "golden")
{
    Console.WriteLine(Golden.Play(args[1]));
}
else if (args[0] == "first")
{
    First.Fireball.Play();
}
else
{
    Tests.Run(args[1]);
}
