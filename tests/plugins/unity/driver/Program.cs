using System;
using System.Collections.Generic;
using System.Diagnostics;
using System.IO;
using System.Linq;
using System.Runtime.CompilerServices;
using System.Threading;
using System.Threading.Tasks;

namespace Townsfolk.Tests
{
    /// <summary>Runs one check: the first argument is <c>Class.Method</c>, and the second is JSON for it to use.</summary>
    internal static class Program
    {
        /// <summary>At 20 words a second, the scripted engine takes two seconds to repeat it.</summary>
        public const string LongLine = "I walked here from the coast along the river road and past the mill and over the "
            + "bridge and up the hill and through the gate and across the square to see the forge and the smith.";

        public const string Repair = "/repair_weapon {\"item\": \"sword\"}";

        public static Value Given { get; private set; }

        public static Value GivenFile(string name) => Json.Parse(File.ReadAllText(Given[name].AsString()));

        public static SidecarOptions Options() => new SidecarOptions
        {
            Bundle = Given["bundle"].AsString(),
            Command = Given["command"].AsStrings(),
            Game = Given["game"].AsString(),
            Saves = Given["saves"].AsString(),
            Mods = Given["mods"].AsString(),
            Arguments = new[] { "--engine=scripted" },
            RestartSeconds = 0.01,
        };

        public static void Until(this TownsfolkClient client, Func<bool> done, [CallerLineNumber] int line = 0)
        {
            double limit = Environment.GetEnvironmentVariable("CI") == "true" ? 90 : 25;
            for (var clock = Stopwatch.StartNew(); !done(); Thread.Sleep(1))
            {
                That(clock.Elapsed.TotalSeconds < limit, $"Timed out on line {line}.");
                client.Poll();
            }
        }

        public static void Wait(this TownsfolkClient client, Task task)
        {
            client.Until(() => task.IsCompleted);
            task.GetAwaiter().GetResult();
        }

        public static T Wait<T>(this TownsfolkClient client, Task<T> task)
        {
            client.Wait((Task)task);
            return task.Result;
        }

        public static List<Exception> Errors(this TownsfolkClient client)
        {
            var errors = new List<Exception>();
            client.Error += errors.Add;
            return errors;
        }

        public static void That(bool holds, object context = null)
        {
            if (!holds) throw new Exception($"Check failed. {context}");
        }

        public static void Equal<T>(T expected, T found) => That(Equals(expected, found), $"Expected {expected}, found {found}.");

        public static void Contains(string part, string whole) => That(whole.Contains(part), $"No `{part}` in `{whole}`.");

        public static T Throws<T>(Action action) where T : Exception
        {
            try
            {
                action();
            }
            catch (T error)
            {
                return error;
            }
            throw new Exception($"No {typeof(T).Name} was thrown.");
        }

        public static void Refused(this TownsfolkClient client, string code, Task task) =>
            Equal(code, Throws<TownsfolkException>(() => client.Wait(task)).Code);

        public static bool Matches(Value value, Value pattern) => pattern.Content is Map fields
            ? value.Content is Map && fields.All(field => Matches(value[field.Key], field.Value))
            : value.ToString() == pattern.ToString();

        private static int Main(string[] arguments)
        {
            Given = Json.Parse(arguments[1]);
            string[] name = arguments[0].Split('.');
            try
            {
                Type.GetType($"Townsfolk.Tests.{name[0]}").GetMethod(name[1]).Invoke(null, null);
                return 0;
            }
            catch (Exception error)
            {
                Console.WriteLine(error.InnerException ?? error);
                return 1;
            }
        }
    }
}
