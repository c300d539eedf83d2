using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;

namespace Townsfolk
{
    /// <summary>What to launch, and how patient to be with it.</summary>
    public sealed class SidecarOptions
    {
        /// <summary>A folder made by <c>townsfolk bundle</c>. It replaces <see cref="Command"/> and <see cref="Game"/>.</summary>
        public string Bundle { get; set; }

        /// <summary>The program, and any arguments that come before <c>serve</c>.</summary>
        public IReadOnlyList<string> Command { get; set; } = new[] { "townsfolk" };

        /// <summary>The game folder, or null for the sample game.</summary>
        public string Game { get; set; }

        /// <summary>The folder of save slots. Required.</summary>
        public string Saves { get; set; }

        /// <summary>A folder that the player can put mods in, or null.</summary>
        public string Mods { get; set; }

        /// <summary>More options for <c>serve</c>, such as <c>--engine=scripted</c>.</summary>
        public IReadOnlyList<string> Arguments { get; set; } = Array.Empty<string>();

        /// <summary>How long it may take to start, and how long it may stay silent while a model loads.</summary>
        public double StartSeconds { get; set; } = 120;

        /// <summary>How long it may leave a status request unanswered before it counts as hung.</summary>
        public double HangSeconds { get; set; } = 20;

        /// <summary>The wait before the first restart. It doubles with each one in a row.</summary>
        public double RestartSeconds { get; set; } = 0.25;

        /// <summary>How many restarts in a row to try. A minute without a crash starts the count again.</summary>
        public int MaxRestarts { get; set; } = 5;

        internal List<string> CommandLine(string connectionFile, string resume)
        {
            (IEnumerable<string> command, string game) = Bundle == null ? (Command, Game) : ReadBundle();
            var line = new List<string>(command) { "serve" };
            void Add(string option, string value)
            {
                if (!string.IsNullOrEmpty(value)) line.Add($"--{option}={value}");
            }
            Add("game", game);
            Add("saves", Saves);
            Add("mods", Mods);
            Add("connection-file", connectionFile);
            Add("parent-pid", $"{ChildProcess.CurrentId}");
            Add("resume", resume);
            line.AddRange(Arguments);
            return line;
        }

        private (IEnumerable<string> Command, string Game) ReadBundle()
        {
            string Inside(string path) => Path.GetFullPath(Path.Combine(Bundle, path));
            try
            {
                Value manifest = Json.Parse(File.ReadAllText(Inside("bundle.json")));
                string[] command = manifest["command"].AsStrings();
                string game = manifest["game"].AsString();
                if (command.Length == 0 || game == null) throw new FormatException("It needs `command` and `game`.");
                return (command.Skip(1).Prepend(Inside(command[0])), Inside(game));
            }
            catch (Exception error) when (error is IOException or FormatException or InvalidCastException)
            {
                throw new TownsfolkException(
                    ErrorCode.SidecarDown,
                    $"Cannot use {Inside("bundle.json")}: {error.Message} Install the game again, or verify its files.");
            }
        }
    }
}
