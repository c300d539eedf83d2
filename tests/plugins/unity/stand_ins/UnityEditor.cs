using System;
using UnityEditor.Build.Reporting;
using UnityEngine;
using Object = UnityEngine.Object;

namespace UnityEditor
{
    public enum BuildTarget { StandaloneLinux64, StandaloneWindows64 }

    public enum MessageType { Error, Info }

    public sealed class CustomPropertyDrawer : Attribute
    {
        public extern CustomPropertyDrawer(Type type);
    }

    public sealed class MenuItem : Attribute
    {
        public extern MenuItem(string itemName);
    }

    public sealed class EditorApplication
    {
        public static CallbackFunction delayCall;

        public delegate void CallbackFunction();
    }

    public sealed class EditorGUI
    {
        public static extern string DelayedTextField(Rect position, string label, string text);
        public static extern int Popup(Rect position, string label, int selectedIndex, string[] displayedOptions);
    }

    public sealed class EditorGUILayout
    {
        public static extern Vector2 BeginScrollView(Vector2 scrollPosition, params GUILayoutOption[] options);
        public static extern string DelayedTextField(string label, string text, params GUILayoutOption[] options);
        public static extern void EndScrollView();
        public static extern void HelpBox(string message, MessageType type);
    }

    public sealed class EditorPrefs
    {
        public static extern string GetString(string key, string defaultValue);
        public static extern void SetString(string key, string value);
    }

    public class EditorUtility
    {
        public static extern void ClearProgressBar();
        public static extern bool DisplayCancelableProgressBar(string title, string info, float progress);
        public static extern string OpenFolderPanel(string title, string folder, string defaultName);
        public static extern void RevealInFinder(string path);
    }

    public class EditorWindow : ScriptableObject
    {
        public static extern T GetWindow<T>(string title) where T : EditorWindow;
        public extern void Repaint();
    }

    public abstract class PropertyDrawer
    {
        public virtual extern void OnGUI(Rect position, SerializedProperty property, GUIContent label);
    }

    public sealed class Selection
    {
        public static extern GameObject activeGameObject { get; set; }
    }

    public class SerializedProperty
    {
        public extern string stringValue { get; set; }
    }

    public class Undo
    {
        public static extern void RegisterCreatedObjectUndo(Object objectToUndo, string name);
    }
}

namespace UnityEditor.Build
{
    public class BuildFailedException : Exception
    {
        public extern BuildFailedException(string message);
    }

    public interface IOrderedCallback
    {
        int callbackOrder { get; }
    }

    public interface IPreprocessBuildWithReport : IOrderedCallback
    {
        void OnPreprocessBuild(BuildReport report);
    }

    public interface IPostprocessBuildWithReport : IOrderedCallback
    {
        void OnPostprocessBuild(BuildReport report);
    }
}

namespace UnityEditor.Build.Reporting
{
    public sealed class BuildReport : Object
    {
        public extern BuildSummary summary { get; }
    }

    public struct BuildSummary
    {
        public extern string outputPath { get; }
        public extern BuildTarget platform { get; }
    }
}
