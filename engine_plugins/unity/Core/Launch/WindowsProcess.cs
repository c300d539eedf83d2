using System;
using System.Collections.Generic;
using System.Linq;
using System.Runtime.InteropServices;
using System.Text;

namespace Townsfolk
{
    internal sealed class WindowsProcess : ChildProcess
    {
        private const string Kernel = "kernel32.dll";
        private const uint GenericRead = 0x80000000;
        private const uint GenericWrite = 0x40000000;
        private const uint ShareAll = 7;
        private const uint CreateNew = 1;
        private const uint OpenExisting = 3;
        private const int InheritFlag = 1;
        private const int UseStandardHandles = 0x100;
        private const int HandleListAttribute = 0x20002;
        private const uint NoWindow = 0x08000000;
        private const uint ExtendedStartupInfo = 0x00080000;

        private IntPtr handle;

        [DllImport(Kernel)]
        internal static extern int GetCurrentProcessId();

        /// <summary>Quotes each argument so that the C runtime splits the line back into the same ones.</summary>
        internal static string CommandLine(IEnumerable<string> command) => string.Join(" ", command.Select(Quote));

        private protected override int Spawn(IReadOnlyList<string> command, string outputFile)
        {
            IntPtr input = CreateFileW("NUL", GenericRead, ShareAll, IntPtr.Zero, OpenExisting, 0, IntPtr.Zero);
            IntPtr output = CreateFileW(outputFile, GenericWrite, ShareAll, IntPtr.Zero, CreateNew, 0, IntPtr.Zero);
            try
            {
                return output == new IntPtr(-1) ? Marshal.GetLastWin32Error() : Create(command, input, output);
            }
            finally
            {
                CloseHandle(input);
                CloseHandle(output);
            }
        }

        private protected override int? Reap()
        {
            if (WaitForSingleObject(handle, 0) != 0) return null;
            GetExitCodeProcess(handle, out int code);
            CloseHandle(handle);
            return code;
        }

        private protected override void Kill() => TerminateProcess(handle, 1);

        private static string Quote(string argument)
        {
            var quoted = new StringBuilder("\"");
            int backslashes = 0;
            foreach (char next in argument)
            {
                if (next == '"') quoted.Append('\\', backslashes + 1);
                backslashes = next == '\\' ? backslashes + 1 : 0;
                quoted.Append(next);
            }
            return quoted.Append('\\', backslashes).Append('"').ToString();
        }

        // The child inherits these two handles alone. With the rest it would hold the game's files and ports open.
        private int Create(IReadOnlyList<string> command, IntPtr input, IntPtr output)
        {
            IntPtr size = IntPtr.Zero;
            InitializeProcThreadAttributeList(IntPtr.Zero, 1, 0, ref size);
            IntPtr attributes = Marshal.AllocHGlobal(size);
            IntPtr line = Marshal.StringToHGlobalUni(CommandLine(command));
            var inherited = GCHandle.Alloc(new[] { input, output }, GCHandleType.Pinned);
            InitializeProcThreadAttributeList(attributes, 1, 0, ref size);
            try
            {
                SetHandleInformation(input, InheritFlag, InheritFlag);
                SetHandleInformation(output, InheritFlag, InheritFlag);
                var startup = new StartupInfoEx
                {
                    Size = Marshal.SizeOf<StartupInfoEx>(),
                    Flags = UseStandardHandles,
                    Input = input,
                    Output = output,
                    Error = output,
                    Attributes = attributes,
                };
                IntPtr none = IntPtr.Zero;
                if (!UpdateProcThreadAttribute(
                        attributes, 0, (IntPtr)HandleListAttribute, inherited.AddrOfPinnedObject(),
                        (IntPtr)(2 * IntPtr.Size), none, none)
                    || !CreateProcessW(
                        none, line, none, none, true, NoWindow | ExtendedStartupInfo, none, none, ref startup,
                        out ProcessInformation started))
                    return Marshal.GetLastWin32Error();
                CloseHandle(started.Thread);
                (handle, Id) = (started.Process, started.ProcessId);
                return 0;
            }
            finally
            {
                DeleteProcThreadAttributeList(attributes);
                inherited.Free();
                Marshal.FreeHGlobal(line);
                Marshal.FreeHGlobal(attributes);
            }
        }

        [DllImport(Kernel, CharSet = CharSet.Unicode, ExactSpelling = true, SetLastError = true)]
        private static extern IntPtr CreateFileW(
            string path, uint access, uint share, IntPtr security, uint creation, uint flags, IntPtr template);

        [DllImport(Kernel, ExactSpelling = true, SetLastError = true)]
        private static extern bool CreateProcessW(
            IntPtr application, IntPtr commandLine, IntPtr processSecurity, IntPtr threadSecurity, bool inherit,
            uint flags, IntPtr environment, IntPtr folder, ref StartupInfoEx startup, out ProcessInformation started);

        [DllImport(Kernel)]
        private static extern bool InitializeProcThreadAttributeList(IntPtr list, int count, int flags, ref IntPtr size);

        [DllImport(Kernel, SetLastError = true)]
        private static extern bool UpdateProcThreadAttribute(
            IntPtr list, int flags, IntPtr attribute, IntPtr value, IntPtr size, IntPtr previous, IntPtr returnedSize);

        [DllImport(Kernel)]
        private static extern void DeleteProcThreadAttributeList(IntPtr list);

        [DllImport(Kernel)]
        private static extern bool SetHandleInformation(IntPtr handle, int mask, int flags);

        [DllImport(Kernel)]
        private static extern int WaitForSingleObject(IntPtr handle, int milliseconds);

        [DllImport(Kernel)]
        private static extern bool GetExitCodeProcess(IntPtr process, out int code);

        [DllImport(Kernel)]
        private static extern bool TerminateProcess(IntPtr process, int code);

        [DllImport(Kernel)]
        private static extern bool CloseHandle(IntPtr handle);

        [StructLayout(LayoutKind.Sequential)]
        private struct StartupInfoEx
        {
            public int Size;
            public IntPtr Reserved, Desktop, Title;
            public int X, Y, Width, Height, Columns, Rows, Fill, Flags;
            public short ShowWindow, ReservedSize;
            public IntPtr ReservedBytes, Input, Output, Error, Attributes;
        }

        [StructLayout(LayoutKind.Sequential)]
        private struct ProcessInformation
        {
            public IntPtr Process, Thread;
            public int ProcessId, ThreadId;
        }
    }
}
