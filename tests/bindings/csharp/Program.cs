// Consumer golden FOLDER | Consumer tests CONTENT

using System;
using Consumer;

if (args[0] == "golden")
{
    Console.WriteLine(Golden.Play(args[1]));
}
else
{
    Tests.Run(args[1]);
}
