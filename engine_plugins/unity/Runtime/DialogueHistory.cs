using System.Collections.Generic;
using System.Linq;
using TMPro;
using UnityEngine;
using UnityEngine.UI;

namespace Townsfolk
{
    /// <summary>What has been said. Each line is a label of its own, so that colours need no tags.</summary>
    [AddComponentMenu("")]
    public sealed class DialogueHistory : MonoBehaviour
    {
        private const int MaxLines = 100;

        public ScrollRect scroll;
        public TMP_Text lineTemplate;
        public Color playerColor = new Color(0.62f, 0.82f, 1f);

        [Tooltip("Each NPC always gets the same one of these.")]
        public Color[] npcColors =
        {
            new Color(1f, 0.82f, 0.5f), new Color(0.68f, 0.92f, 0.66f), new Color(1f, 0.7f, 0.74f), new Color(0.84f, 0.76f, 1f),
        };

        private readonly List<TMP_Text> lines = new List<TMP_Text>();

        public Color ColorOf(string npc) => npcColors[npc.Sum(letter => letter) % npcColors.Length];

        public void AddLine(string text, Color color)
        {
            if (lines.Count == MaxLines) RemoveFirst();
            TMP_Text line = Instantiate(lineTemplate, scroll.content);
            line.gameObject.SetActive(true);
            line.color = color;
            line.SetPlainText(text);
            lines.Add(line);
            // The content's pivot is its bottom edge, so it stays there as the line grows, unless the player scrolls.
            scroll.verticalNormalizedPosition = 0;
        }

        public void ReplaceLast(string text)
        {
            if (lines.Count > 0) lines[lines.Count - 1].SetPlainText(text);
        }

        public void Clear()
        {
            while (lines.Count > 0) RemoveFirst();
        }

        private void RemoveFirst()
        {
            Destroy(lines[0].gameObject);
            lines.RemoveAt(0);
        }
    }
}
