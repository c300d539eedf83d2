using System.Linq;
using UnityEditor;

namespace Townsfolk
{
    internal static class EditorCommand
    {
        /// <summary>Runs a program behind a progress bar that can be cancelled, and says whether it succeeded.</summary>
        public static bool Run(string activity, string program, string[] arguments, out string output)
        {
            try
            {
                using ChildProcess process = ChildProcess.Start(arguments.Prepend(program).ToArray());
                bool cancelled = false;
                while (!cancelled && !process.WaitForExit(0.1))
                {
                    string lastLine = process.Output.Split('\n', '\r').Last();
                    cancelled = EditorUtility.DisplayCancelableProgressBar($"Townsfolk: {activity}", lastLine, 0.5f);
                }
                output = cancelled ? "Cancelled." : process.Output;
                return process.ExitCode == 0;
            }
            catch (TownsfolkException error)
            {
                output = error.Message;
                return false;
            }
            finally
            {
                EditorUtility.ClearProgressBar();
            }
        }
    }
}
