using System.Linq;

namespace Townsfolk
{
    public static class DisplayText
    {
        private const double GlanceSeconds = 1.5;
        private const double ColumnsPerSecond = 15;

        /// <summary>Whether it is Chinese, Japanese or Korean.</summary>
        public static bool IsWide(char unit) => unit >= '\u2e80' && !char.IsSurrogate(unit);

        public static double ReadingSeconds(string text) => GlanceSeconds + text.Sum(Columns) / ColumnsPerSecond;

        /// <summary>How much of a line fits a width in Latin letters, where a Chinese character counts as two.</summary>
        public static int Fitting(string text, int width)
        {
            int length = 0;
            while (length < text.Length && (width -= Columns(text[length])) >= 0) length++;
            if (length == text.Length) return length;
            int space = text.LastIndexOf(' ', length);
            return space > length / 2 ? space : WholeCharacters(text, length);
        }

        /// <summary>
        /// TextMeshPro reads a backslash and a <c>u</c> as an escape even with rich text off. A zero-width space after
        /// each backslash keeps it as it was typed.
        /// </summary>
        public static string WithoutEscapes(string text) => text.Replace("\\", "\\\u200b");

        /// <summary>The length, less one if it would split a surrogate pair.</summary>
        internal static int WholeCharacters(string text, int length) =>
            length > 0 && length < text.Length && char.IsLowSurrogate(text[length]) ? length - 1 : length;

        private static int Columns(char unit) => IsWide(unit) ? 2 : 1;
    }
}
