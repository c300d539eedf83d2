using System;
using System.IO;
using UnityEditor;
using UnityEngine;

namespace Townsfolk
{
    /// <summary>The steps to a first Play.</summary>
    internal sealed class SetupWindow : EditorWindow
    {
        private string output = "";
        private bool failed;
        private Vector2 scroll;

        [MenuItem("Window/Townsfolk")]
        private static void Open() => GetWindow<SetupWindow>("Townsfolk");

        [MenuItem("GameObject/Townsfolk/Dialogue Panel")]
        private static void AddPanel() => Added(DefaultLayout.CreatePanel().gameObject);

        [MenuItem("GameObject/Townsfolk/Speech Bubble")]
        private static void AddBubble() => Added(DefaultLayout.CreateBubble().gameObject);

        private static void Added(GameObject created)
        {
            Undo.RegisterCreatedObjectUndo(created, $"Create {created.name}");
            Selection.activeGameObject = created;
        }

        private void OnGUI()
        {
            string game = ProjectSetup.GameFolder;
            string command = EditorGUILayout.DelayedTextField("The townsfolk program", ProjectSetup.Command);
            if (command != ProjectSetup.Command) ProjectSetup.Command = command;
            Step("1. Install it from a clone of Townsfolk...", Install);
            Step("2. Create the game folder", () => RunTownsfolk("Creating the game folder", "init", game));
            Step("3. Fetch the model", () => RunTownsfolk("Fetching the model", "model", "add", "--game", game));
            Step("Check the content", () => RunTownsfolk("Checking the content", "check", game));
            if (Directory.Exists(game)) Step("Show the game folder", () => EditorUtility.RevealInFinder(game));
            if (output == "") return;
            scroll = EditorGUILayout.BeginScrollView(scroll);
            EditorGUILayout.HelpBox(output, failed ? MessageType.Error : MessageType.Info);
            EditorGUILayout.EndScrollView();
        }

        // A dialog or a progress bar opened in the middle of OnGUI would break its layout.
        private void Step(string label, Action step)
        {
            if (GUILayout.Button(label)) EditorApplication.delayCall += () => step();
        }

        private void Install()
        {
            string clone = EditorUtility.OpenFolderPanel("The clone's folder, which has pyproject.toml", "", "");
            if (clone == "") return;
            string data = Environment.GetFolderPath(Environment.SpecialFolder.LocalApplicationData);
            string environment = Path.Combine(data, "townsfolk", "environment");
            string Installed(string program) =>
                Path.Combine(environment, ChildProcess.IsWindows ? $"Scripts\\{program}.exe" : $"bin/{program}");
            // On Windows, `python3` and often `python` only open the Store.
            string python = ChildProcess.IsWindows ? "py" : "python3";
            if (Run("Creating an environment", python, "-m", "venv", environment)
                && Run("Installing", Installed("python"), "-m", "pip", "install", "--upgrade", $"{clone}[bundle]"))
                ProjectSetup.Command = Installed("townsfolk");
        }

        private void RunTownsfolk(string activity, params string[] arguments) =>
            Run(activity, ProjectSetup.Command, arguments);

        private bool Run(string activity, string program, params string[] arguments)
        {
            failed = !EditorCommand.Run(activity, program, arguments, out output);
            Repaint();
            return !failed;
        }
    }
}
