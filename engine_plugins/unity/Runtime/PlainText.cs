using System.Linq;
using TMPro;
using UnityEngine;

namespace Townsfolk
{
    /// <summary>Shows what a player, a mod or a model wrote.</summary>
    public static class PlainText
    {
        private static readonly string[] ChineseFonts =
        {
            "Microsoft YaHei", "SimSun", "PingFang SC", "Noto Sans CJK SC", "Source Han Sans SC", "WenQuanYi Micro Hei",
        };

        private static TMP_FontAsset systemFont;
        private static bool soughtSystemFont;

        /// <summary>Tags and escapes in the text are shown, not obeyed.</summary>
        public static void SetPlainText(this TMP_Text label, string text)
        {
            CoverChinese(text);
            label.richText = false;
            label.parseCtrlCharacters = false;
            label.text = DisplayText.WithoutEscapes(text);
        }

        /// <summary>TextMeshPro's default font has no Chinese, so one of the system's joins its fallbacks at need.</summary>
        internal static void CoverChinese(string text)
        {
            if (soughtSystemFont || !text.Any(DisplayText.IsWide)) return;
            soughtSystemFont = true;
            systemFont = ChineseFonts.Select(family => TMP_FontAsset.CreateFontAsset(family, "Regular"))
                .FirstOrDefault(font => font != null);
            if (systemFont == null) return;
            TMP_Settings.fallbackFontAssets.Add(systemFont);
            Application.quitting += RemoveSystemFont;
        }

        // In the editor the settings are an asset, which would keep the entry after Play mode.
        private static void RemoveSystemFont()
        {
            Application.quitting -= RemoveSystemFont;
            TMP_Settings.fallbackFontAssets.Remove(systemFont);
            soughtSystemFont = false;
        }
    }
}
