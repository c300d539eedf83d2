using System;
using System.Collections.Generic;
using System.Linq;
using System.Text.RegularExpressions;
using static Townsfolk.Tests.Program;

namespace Townsfolk.Tests
{
    internal static class Display
    {
        public static void Typing()
        {
            var typewriter = new Typewriter { CharactersPerSecond = 8 };
            typewriter.Restart(0.5);
            typewriter.Append("茶🍵a");
            That(!typewriter.Advance(0.375));
            var shown = new List<string>();
            for (int frame = 0; frame < 10; frame++)
                if (typewriter.Advance(0.125)) shown.Add(typewriter.Visible);
            Equal("茶|茶🍵|茶🍵a", string.Join("|", shown));

            typewriter.Append(new string('x', 1000));
            typewriter.Advance(0.5);
            That(typewriter.Visible.Length > 400, "It hurries when far behind.");
            typewriter.Restart(5);
            typewriter.Append("Aye.");
            typewriter.Advance(double.PositiveInfinity);
            Equal("Aye.", typewriter.Visible);
        }

        public static void Text()
        {
            Equal("A repair", Pages("A repair", 8));
            Equal("A repair|costs 8|gold.", Pages("A repair costs 8 gold.", 12));
            Equal("来一碗|姜茶", Pages("来一碗姜茶", 7));
            Equal("🍵|🍰|🍡", Pages("🍵🍰🍡", 3));
            Equal("<b>\\\u200bu003c", DisplayText.WithoutEscapes("<b>\\u003c"));
            That(DisplayText.ReadingSeconds("来一碗") > DisplayText.ReadingSeconds("tea"));
        }

        /// <summary>A chat that arrives all at once is still read one line after another.</summary>
        public static void TakingTurns()
        {
            Caption first = new Caption(), second = new Caption();
            foreach ((Caption speaker, Caption listener, string line) in new[] { (first, second, "A"), (second, first, "B"), (first, second, "C") })
            {
                speaker.Append(line, 0);
                speaker.EndLine();
                listener.WaitFor(speaker);
            }
            Equal("A|B|C", Watch(now => first.At(now) + second.At(now)));

            for (int line = 0; line < 1000; line++)
            {
                first.Append("A line.", 100);
                first.EndLine();
            }
            That(first.EndsAt < 150, first.EndsAt);
        }

        private static string Pages(string line, int width)
        {
            var caption = new Caption { Width = width };
            foreach (string piece in Regex.Split(line, "(?= )")) caption.Append(piece, 0);
            return Watch(caption.At);
        }

        private static string Watch(Func<double, string> shownAt)
        {
            var shown = new List<string>();
            for (double now = 0; now < 20; now += 0.1) shown.Add(shownAt(now));
            return string.Join("|", shown.Where((page, frame) => page != "" && (frame == 0 || page != shown[frame - 1])));
        }
    }
}
