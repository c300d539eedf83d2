using System;
using System.Collections;
using System.Collections.Generic;
using System.Linq;
using System.Runtime.InteropServices;

namespace Townsfolk
{
    internal sealed class PosixProcess : ChildProcess
    {
        private const string Libc = "libc";
        private const int OpaqueBytes = 1024; // More than any C library's spawn attributes or file actions take.
        private const int NoHang = 1;
        private const int SignalKill = 9;
        private const int OwnerOnly = 0x180;
        private const short NewProcessGroup = 0x02;
        private const short CloseOtherFilesOnMac = 0x4000;

        private static bool IsMac => RuntimeInformation.IsOSPlatform(OSPlatform.OSX);

        private static int WriteCreateExclusive => IsMac ? 0xa01 : 0xc1;

        [DllImport(Libc)]
        internal static extern int getpid();

        private protected override int Spawn(IReadOnlyList<string> command, string outputFile)
        {
            var owned = new List<IntPtr>();
            IntPtr Own(IntPtr memory)
            {
                owned.Add(memory);
                return memory;
            }
            IntPtr Text(string text) => Own(Marshal.StringToCoTaskMemUTF8(text));
            IntPtr[] Texts(IEnumerable<string> texts) => texts.Select(Text).Append(IntPtr.Zero).ToArray();

            IntPtr actions = Own(Marshal.AllocCoTaskMem(OpaqueBytes));
            IntPtr attributes = Own(Marshal.AllocCoTaskMem(OpaqueBytes));
            posix_spawn_file_actions_init(actions);
            posix_spawnattr_init(attributes);
            try
            {
                posix_spawn_file_actions_addopen(actions, 0, Text("/dev/null"), 0, 0);
                posix_spawn_file_actions_addopen(actions, 1, Text(outputFile), WriteCreateExclusive, OwnerOnly);
                posix_spawn_file_actions_adddup2(actions, 1, 2);
                CloseOtherFiles(actions);
                // In a group of its own, Ctrl+C is left to the game, and a kill reaches what a launcher script started.
                posix_spawnattr_setflags(attributes, (short)(NewProcessGroup | (IsMac ? CloseOtherFilesOnMac : 0)));
                IntPtr[] arguments = Texts(command);
                IntPtr[] environment = Texts(
                    Environment.GetEnvironmentVariables().Cast<DictionaryEntry>().Select(v => $"{v.Key}={v.Value}"));
                int error = posix_spawnp(out int id, arguments[0], actions, attributes, arguments, environment);
                Id = id;
                return error;
            }
            finally
            {
                posix_spawn_file_actions_destroy(actions);
                posix_spawnattr_destroy(attributes);
                owned.ForEach(Marshal.FreeCoTaskMem);
            }
        }

        private protected override int? Reap()
        {
            int reaped = waitpid(Id, out int status, NoHang);
            if (reaped == 0) return null;
            if (reaped < 0) return -1; // The engine reaps every child itself, and has taken the status.
            int signal = status & 0x7f;
            return signal == 0 ? status >> 8 & 0xff : 128 + signal;
        }

        private protected override void Kill() => kill(-Id, SignalKill);

        private static void CloseOtherFiles(IntPtr actions)
        {
            try
            {
                posix_spawn_file_actions_addclosefrom_np(actions, 3);
            }
            catch (EntryPointNotFoundException)
            {
                // Before glibc 2.34 the child keeps the files that the game did not mark close-on-exec.
            }
        }

        [DllImport(Libc)]
        private static extern int posix_spawnp(
            out int id, IntPtr file, IntPtr actions, IntPtr attributes, IntPtr[] arguments, IntPtr[] environment);

        [DllImport(Libc)]
        private static extern int posix_spawn_file_actions_init(IntPtr actions);

        [DllImport(Libc)]
        private static extern int posix_spawn_file_actions_addopen(
            IntPtr actions, int file, IntPtr path, int flags, int mode);

        [DllImport(Libc)]
        private static extern int posix_spawn_file_actions_adddup2(IntPtr actions, int file, int copy);

        [DllImport(Libc)]
        private static extern int posix_spawn_file_actions_addclosefrom_np(IntPtr actions, int first);

        [DllImport(Libc)]
        private static extern int posix_spawn_file_actions_destroy(IntPtr actions);

        [DllImport(Libc)]
        private static extern int posix_spawnattr_init(IntPtr attributes);

        [DllImport(Libc)]
        private static extern int posix_spawnattr_setflags(IntPtr attributes, short flags);

        [DllImport(Libc)]
        private static extern int posix_spawnattr_destroy(IntPtr attributes);

        [DllImport(Libc)]
        private static extern int waitpid(int id, out int status, int options);

        [DllImport(Libc)]
        private static extern int kill(int id, int signal);
    }
}
