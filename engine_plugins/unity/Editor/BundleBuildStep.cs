#if !TOWNSFOLK_NO_BUNDLE
using System.IO;
using UnityEditor;
using UnityEditor.Build;
using UnityEditor.Build.Reporting;

namespace Townsfolk
{
    /// <summary>Puts the sidecar's bundle beside the built player, or fails the build.</summary>
    internal sealed class BundleBuildStep : IPreprocessBuildWithReport, IPostprocessBuildWithReport
    {
        public int callbackOrder => 0;

        // What can be known beforehand fails now, and not after the whole build.
        public void OnPreprocessBuild(BuildReport report)
        {
            PlatformOf(report);
            Run("Checking the content", "check", ProjectSetup.GameFolder);
        }

        public void OnPostprocessBuild(BuildReport report)
        {
            string folder = Path.Combine(Path.GetDirectoryName(report.summary.outputPath), TownsfolkHost.BundleFolder);
            Run(
                "Building the bundle, which takes some minutes the first time",
                "bundle", "--game", ProjectSetup.GameFolder, "--out", folder, "--platform", PlatformOf(report));
        }

        private static string PlatformOf(BuildReport report) => report.summary.platform switch
        {
            BuildTarget.StandaloneWindows64 => "windows",
            BuildTarget.StandaloneLinux64 => "linux",
            _ => throw new BuildFailedException(
                $"Townsfolk ships for 64-bit Windows and Linux, not {report.summary.platform}. "
                + "Add the scripting symbol TOWNSFOLK_NO_BUNDLE to build without it."),
        };

        private static void Run(string activity, params string[] arguments)
        {
            if (!EditorCommand.Run(activity, ProjectSetup.Command, arguments, out string output))
                throw new BuildFailedException($"`townsfolk {arguments[0]}` failed. See Window > Townsfolk.\n{output}");
        }
    }
}
#endif
