using System.Collections.Generic;
using UnityEngine;
using UnityEngine.Events;
using UnityEngine.UI;

namespace TMPro
{
    public enum TextAlignmentOptions { Center }

    public enum TextWrappingModes { Normal }

    public abstract class TMP_Text : Graphic
    {
        public virtual extern string text { get; set; }
        public extern TextAlignmentOptions alignment { get; set; }
        public extern float fontSize { get; set; }
        public extern TextWrappingModes textWrappingMode { get; set; }
        public extern bool parseCtrlCharacters { get; set; }
        public extern bool richText { get; set; }
    }

    public class TextMeshProUGUI : TMP_Text { }

    public class TMP_InputField : Selectable
    {
        public extern string text { get; set; }
        public extern int characterLimit { get; set; }
        public extern bool isFocused { get; }
        public extern bool onFocusSelectAll { get; set; }
        public extern SubmitEvent onSubmit { get; set; }
        public extern OnChangeEvent onValueChanged { get; set; }
        public extern Graphic placeholder { get; set; }
        public extern float pointSize { get; set; }
        public extern bool restoreOriginalTextOnEscape { get; set; }
        public extern bool richText { get; set; }
        public extern void ActivateInputField();
        public extern void SetTextWithoutNotify(string input);

        public class SubmitEvent : UnityEvent<string> { }

        public class OnChangeEvent : UnityEvent<string> { }
    }

    public class TMP_FontAsset : ScriptableObject
    {
        public static extern TMP_FontAsset CreateFontAsset(string familyName, string styleName, int pointSize = 90);
    }

    public class TMP_Settings : ScriptableObject
    {
        public static extern List<TMP_FontAsset> fallbackFontAssets { get; set; }
    }

    public static class TMP_DefaultControls
    {
        public static extern GameObject CreateButton(Resources resources);
        public static extern GameObject CreateInputField(Resources resources);

        public struct Resources { }
    }
}
