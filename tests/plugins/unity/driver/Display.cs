using System.Collections.Generic;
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
            Equal("A repair", DisplayText.Shorten("A repair", 8));
            Equal("A repair…", DisplayText.Shorten("A repair costs 8 gold.", 12));
            Equal("来一碗…", DisplayText.Shorten("来一碗姜茶", 7));
            Equal("🍵…", DisplayText.Shorten("🍵🍵🍵", 3));
            Equal("<b>\\\u200bu003c", DisplayText.WithoutEscapes("<b>\\u003c"));
            That(DisplayText.ReadingSeconds("来一碗") > DisplayText.ReadingSeconds("tea"));
        }
    }
}
