using TMPro;
using UnityEngine;

namespace Townsfolk
{
    /// <summary>Over an NPC's head: its lines, a page at a time for as long as each takes to read, or else its talk prompt.</summary>
    [AddComponentMenu("")]
    public sealed class SpeechBubble : MonoBehaviour
    {
        public RectTransform body;
        public TMP_Text label;

        [Tooltip("Of a page, in columns: a letter is one, and a Chinese character two.")]
        public int maxLength = 64;

        private string shown;

        public string Prompt { get; set; } = "";

        /// <summary>The point in the world that it stands on.</summary>
        public Vector3 Position { get; set; }

        /// <summary>It is too far off to be read. Its lines pass unseen.</summary>
        public bool IsDistant { get; set; }

        internal Caption Caption { get; set; } = new Caption();

        public void Append(string piece)
        {
            Caption.Width = maxLength;
            Caption.Append(piece, Time.unscaledTimeAsDouble);
        }

        /// <summary>The line stays for its time, and the next piece starts another.</summary>
        public void EndLine() => Caption.EndLine();

        public void Hide() => Caption.Clear();

        private void LateUpdate()
        {
            string page = Caption.At(Time.unscaledTimeAsDouble);
            string wanted = page == "" ? Prompt : page;
            Camera view = wanted == "" || IsDistant ? null : Camera.main;
            Vector3 onScreen = view != null ? view.WorldToScreenPoint(Position) : default;
            body.gameObject.SetActive(onScreen.z > 0);
            if (onScreen.z <= 0) return;
            body.position = new Vector3(onScreen.x, onScreen.y, 0);
            if (wanted != shown) label.SetPlainText(shown = wanted);
        }
    }
}
