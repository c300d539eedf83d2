using System;
using System.IO;
using System.Linq;
using UnityEditor;
using UnityEngine;

namespace Townsfolk
{
    [CustomPropertyDrawer(typeof(PersonaIdAttribute))]
    internal sealed class PersonaIdDrawer : PropertyDrawer
    {
        private string[] ids;

        public override void OnGUI(Rect position, SerializedProperty property, GUIContent label)
        {
            ids ??= FindPersonas();
            int current = Array.IndexOf(ids, property.stringValue);
            // Text entry keeps an id that is not in the game folder, such as a mod's, in sight.
            if (ids.Length == 0 || (current < 0 && property.stringValue != ""))
                property.stringValue = EditorGUI.DelayedTextField(position, label.text, property.stringValue);
            else if (EditorGUI.Popup(position, label.text, current, ids) is int picked && picked != current)
                property.stringValue = ids[picked];
        }

        private static string[] FindPersonas()
        {
            string folder = Path.Combine(ProjectSetup.GameFolder, "personas");
            if (!Directory.Exists(folder)) return Array.Empty<string>();
            return Directory.EnumerateFiles(folder, "*", SearchOption.AllDirectories)
                .Where(file => Path.GetExtension(file).ToLowerInvariant() is ".yaml" or ".yml" or ".json")
                .Select(Path.GetFileNameWithoutExtension)
                .OrderBy(id => id)
                .ToArray();
        }
    }
}
