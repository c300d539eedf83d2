#if UNITY_EDITOR
using System.IO;
using UnityEditor;
using UnityEngine;

namespace Townsfolk
{
    /// <summary>Where things are on a developer's machine. A built player uses its bundle instead.</summary>
    public static class ProjectSetup
    {
        private const string CommandKey = "Townsfolk.Command";

        /// <summary>Beside Assets, so that Unity neither imports it nor scatters .meta files in it.</summary>
        public static string GameFolder => Path.GetFullPath(Path.Combine(Application.dataPath, "..", "TownsfolkGame"));

        /// <summary>The <c>townsfolk</c> program. It is kept outside the project, since it differs within a team.</summary>
        public static string Command
        {
            get => EditorPrefs.GetString(CommandKey, "townsfolk");
            set => EditorPrefs.SetString(CommandKey, value.Trim().Trim('"'));
        }
    }
}
#endif
