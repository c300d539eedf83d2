using TMPro;
using UnityEngine;
using UnityEngine.UI;

namespace Townsfolk
{
    /// <summary>Builds the plain panel and bubble from ordinary UI objects, which can be restyled and saved as prefabs.</summary>
    public static class DefaultLayout
    {
        private const float RowHeight = 36;
        private const float FontSize = 20;

        private static readonly Color Backdrop = new Color(0.09f, 0.08f, 0.11f, 0.92f);

        public static DialoguePanel CreatePanel()
        {
            GameObject root = CreateCanvas("Dialogue Panel", 10);
            root.AddComponent<GraphicRaycaster>();
            var panel = root.AddComponent<DialoguePanel>();
            RectTransform window = CreateCard("Window", root.transform, 760);
            window.anchorMin = window.anchorMax = new Vector2(0.5f, 0);
            window.anchoredPosition = new Vector2(0, 20);
            panel.window = window.gameObject;

            Transform heading = CreateRow("Heading", window);
            panel.nameLabel = CreateLabel("Name", heading, "Name");
            panel.thinkingLabel = Sized(CreateLabel("Thinking", heading, ""), flexibleWidth: 1);
            panel.aiMark = CreateLabel("AI Mark", heading, "AI character").gameObject;
            panel.history = CreateHistory(window);
            Transform suggestions = Arranging(Create<VerticalLayoutGroup>("Suggestions", window)).transform;
            panel.suggestionTemplate = CreateButton("Suggestion", suggestions, -1);
            panel.suggestionTemplate.gameObject.SetActive(false);

            Transform entry = CreateRow("Entry", window);
            panel.input = Sized(Adopt<TMP_InputField>(TMP_DefaultControls.CreateInputField(default), entry), flexibleWidth: 1);
            panel.input.pointSize = FontSize - 2;
            ((TMP_Text)panel.input.placeholder).text = "Say something...";
            panel.sendButton = CreateButton("Send", entry, 90);
            panel.leaveButton = CreateButton("Leave", entry, 90);
            root.SetActive(true);
            return panel;
        }

        public static SpeechBubble CreateBubble()
        {
            GameObject root = CreateCanvas("Speech Bubble", 0);
            var bubble = root.AddComponent<SpeechBubble>();
            bubble.body = CreateCard("Body", root.transform, 280);
            bubble.label = CreateLabel("Text", bubble.body, "");
            bubble.label.alignment = TextAlignmentOptions.Center;
            root.SetActive(true);
            return bubble;
        }

        // Inactive, so that no component wakes before its parts are set.
        private static GameObject CreateCanvas(string name, int order)
        {
            var root = new GameObject(name, typeof(RectTransform));
            root.SetActive(false);
            var canvas = root.AddComponent<Canvas>();
            canvas.renderMode = RenderMode.ScreenSpaceOverlay;
            canvas.sortingOrder = order;
            var scaler = root.AddComponent<CanvasScaler>();
            scaler.uiScaleMode = CanvasScaler.ScaleMode.ScaleWithScreenSize;
            scaler.referenceResolution = new Vector2(1280, 720);
            scaler.screenMatchMode = CanvasScaler.ScreenMatchMode.Expand;
            return root;
        }

        private static DialogueHistory CreateHistory(Transform parent)
        {
            var history = Sized(Create<DialogueHistory>("History", parent), height: 170);
            history.gameObject.AddComponent<RectMask2D>();
            // Clear, but there to catch the wheel and drags.
            history.gameObject.AddComponent<Image>().color = Color.clear;
            RectTransform content = CreateColumn("Lines", history.transform, 0);
            content.anchorMin = content.sizeDelta = Vector2.zero;
            content.anchorMax = new Vector2(1, 0);
            history.scroll = history.gameObject.AddComponent<ScrollRect>();
            history.scroll.content = content;
            history.scroll.horizontal = false;
            history.scroll.movementType = ScrollRect.MovementType.Clamped;
            history.scroll.scrollSensitivity = FontSize;
            history.lineTemplate = CreateLabel("Line", content, "");
            history.lineTemplate.gameObject.SetActive(false);
            return history;
        }

        private static RectTransform CreateCard(string name, Transform parent, float width)
        {
            RectTransform card = CreateColumn(name, parent, 12);
            card.gameObject.AddComponent<Image>().color = Backdrop;
            card.sizeDelta = new Vector2(width, 0);
            return card;
        }

        /// <summary>It grows upward to fit its children.</summary>
        private static RectTransform CreateColumn(string name, Transform parent, int padding)
        {
            var column = Arranging(Create<VerticalLayoutGroup>(name, parent));
            column.padding = new RectOffset(padding, padding, padding, padding);
            column.gameObject.AddComponent<ContentSizeFitter>().verticalFit = ContentSizeFitter.FitMode.PreferredSize;
            var area = (RectTransform)column.transform;
            area.pivot = new Vector2(0.5f, 0);
            return area;
        }

        private static Transform CreateRow(string name, Transform parent)
        {
            var row = Arranging(Create<HorizontalLayoutGroup>(name, parent));
            row.childForceExpandWidth = false;
            row.childAlignment = TextAnchor.MiddleLeft;
            return row.transform;
        }

        private static HorizontalOrVerticalLayoutGroup Arranging(HorizontalOrVerticalLayoutGroup group)
        {
            group.spacing = 8;
            group.childControlWidth = group.childControlHeight = true;
            group.childForceExpandHeight = false;
            return group;
        }

        private static TMP_Text CreateLabel(string name, Transform parent, string text) =>
            Labelled(Create<TextMeshProUGUI>(name, parent), text);

        private static Button CreateButton(string name, Transform parent, float width)
        {
            Button button = Sized(Adopt<Button>(TMP_DefaultControls.CreateButton(default), parent), width);
            button.name = name;
            // The default tint is too faint to show a gamepad's place.
            ColorBlock colors = button.colors;
            colors.selectedColor = new Color(1f, 0.82f, 0.5f);
            button.colors = colors;
            Labelled(button.GetComponentInChildren<TMP_Text>(true), name);
            return button;
        }

        private static TMP_Text Labelled(TMP_Text label, string text)
        {
            label.fontSize = FontSize;
            label.textWrappingMode = TextWrappingModes.Normal;
            label.text = text;
            return label;
        }

        private static T Sized<T>(T part, float width = -1, float height = RowHeight, float flexibleWidth = -1)
            where T : Component
        {
            var element = part.gameObject.AddComponent<LayoutElement>();
            (element.preferredWidth, element.preferredHeight) = (flexibleWidth > 0 ? 0 : width, height);
            element.flexibleWidth = flexibleWidth;
            element.layoutPriority = 2; // Above an input field's own.
            return part;
        }

        private static T Create<T>(string name, Transform parent) where T : Component =>
            Adopt<RectTransform>(new GameObject(name, typeof(RectTransform)), parent).gameObject.AddComponent<T>();

        private static T Adopt<T>(GameObject child, Transform parent)
        {
            child.transform.SetParent(parent, false);
            return child.GetComponent<T>();
        }
    }
}
