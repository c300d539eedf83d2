using System;
using System.Collections.Generic;
using System.Diagnostics;
using System.IO;
using System.Threading;

namespace Townsfolk
{
    /// <summary>
    /// A program started through the system's own calls, since <c>Process.Start</c> does not work under IL2CPP.
    /// It has no window and no input, and its output goes to a file, which cannot fill up and stall it as a pipe can.
    /// </summary>
    public abstract class ChildProcess : IDisposable
    {
        private const int OutputTailBytes = 16 * 1024;

        private readonly string outputFile = TemporaryFile("txt");
        private int? exitCode;

        public static bool IsWindows => Path.DirectorySeparatorChar == '\\';

        public int Id { get; protected set; }

        /// <summary>Null while it runs. On Linux and macOS, 128 plus the number of a signal that ended it.</summary>
        public int? ExitCode => exitCode ??= Reap();

        /// <summary>The end of what it has written to standard output and standard error.</summary>
        public string Output
        {
            get
            {
                if (!File.Exists(outputFile)) return "";
                var file = new FileStream(outputFile, FileMode.Open, FileAccess.Read, FileShare.ReadWrite);
                using var reader = new StreamReader(file);
                file.Position = Math.Max(0, file.Length - OutputTailBytes);
                return reader.ReadToEnd().Trim();
            }
        }

        internal static int CurrentId => IsWindows ? WindowsProcess.GetCurrentProcessId() : PosixProcess.getpid();

        /// <param name="command">The program, which is sought on PATH if it is a bare name, and its arguments.</param>
        public static ChildProcess Start(IReadOnlyList<string> command)
        {
            ChildProcess process = IsWindows ? new WindowsProcess() : (ChildProcess)new PosixProcess();
            int error = process.Spawn(command, process.outputFile);
            if (error == 0) return process;
            DeleteIfPossible(process.outputFile);
            string cause = error switch
            {
                2 or 3 => "it is missing. Install it again, and see whether an antivirus program removed it",
                5 or 13 => "permission was denied. Mark it as executable, or allow it in your antivirus program",
                _ => $"system error {error}. It may be damaged, blocked, or built for another system",
            };
            throw new TownsfolkException(ErrorCode.SidecarDown, $"Cannot start {command[0]}: {cause}.");
        }

        /// <summary>Blocks until it exits or the time is up, and says whether it exited.</summary>
        public bool WaitForExit(double seconds)
        {
            var clock = Stopwatch.StartNew();
            while (ExitCode == null && clock.Elapsed.TotalSeconds < seconds) Thread.Sleep(2);
            return ExitCode != null;
        }

        /// <summary>Kills it if it still runs, and waits for it to go.</summary>
        public void Dispose()
        {
            if (ExitCode == null) Kill();
            WaitForExit(10);
            DeleteIfPossible(outputFile);
        }

        internal static string TemporaryFile(string extension) =>
            Path.Combine(Path.GetTempPath(), $"townsfolk-{Guid.NewGuid():N}.{extension}");

        internal static void DeleteIfPossible(string file)
        {
            try
            {
                File.Delete(file);
            }
            catch (Exception error) when (error is IOException or UnauthorizedAccessException)
            {
                // A virus scanner may hold it, and it is only a few lines in the temporary folder.
            }
        }

        /// <summary>Returns the system's error number, or 0.</summary>
        private protected abstract int Spawn(IReadOnlyList<string> command, string outputFile);

        /// <summary>The exit code, with the system's record of the process freed, or null while it runs.</summary>
        private protected abstract int? Reap();

        private protected abstract void Kill();
    }
}
