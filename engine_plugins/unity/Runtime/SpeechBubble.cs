using TMPro;
using UnityEngine;

namespace Townsfolk
{
    /// <summary>Over an NPC's head: the start of its line for as long as it takes to read, or else its talk prompt.</summary>
    [AddComponentMenu("")]
    public sealed class SpeechBubble : MonoBehaviour
    {
        public RectTransform body;
        public TMP_Text label;

        [Tooltip("In columns: a letter is one, and a Chinese character two.")]
        public int maxLength = 64;

        private string line = "";
        private string shortened = "";
        private string shown;
        private float hideAt;

        public string Prompt { get; set; } = "";

        /// <summary>The point in the world that it stands on.</summary>
        public Vector3 Position { get; set; }

        public void Append(string piece)
        {
            line += piece;
            shortened = DisplayText.Shorten(line, maxLength);
            hideAt = Time.unscaledTime + (float)DisplayText.ReadingSeconds(shortened);
        }

        /// <summary>The line stays for its time, and the next piece starts another.</summary>
        public void EndLine() => line = "";

        public void Hide() => (line, hideAt) = ("", 0);

        private void LateUpdate()
        {
            string wanted = Time.unscaledTime < hideAt ? shortened : Prompt;
            Camera view = wanted == "" ? null : Camera.main;
            Vector3 onScreen = view != null ? view.WorldToScreenPoint(Position) : default;
            body.gameObject.SetActive(onScreen.z > 0);
            if (onScreen.z <= 0) return;
            body.position = new Vector3(onScreen.x, onScreen.y, 0);
            if (wanted != shown) label.SetPlainText(shown = wanted);
        }
    }
}
