using System;
using System.Collections.Generic;
using System.Globalization;
using System.Linq;
using System.Text;

namespace Townsfolk
{
    /// <summary>JSON, which .NET Standard 2.1 lacks: for the connection file, a bundle and tool declarations.</summary>
    public sealed class Json
    {
        private const string EscapeLetters = "\"\\/bfnrt";
        private const string EscapedCharacters = "\"\\/\b\f\n\r\t";

        private readonly string text;
        private int at;

        private Json(string text) => this.text = text;

        /// <exception cref="FormatException">The text is not one JSON value.</exception>
        public static Value Parse(string text)
        {
            var reader = new Json(text);
            Value value = reader.ReadValue(1);
            reader.SkipSpace();
            return reader.at == text.Length ? value : throw reader.Expected("the end");
        }

        internal static string Write(Value value) => value.Content switch
        {
            null => "null",
            bool flag => flag ? "true" : "false",
            string words => Quote(words),
            double number => number.ToString("R", CultureInfo.InvariantCulture),
            Value[] items => $"[{string.Join(", ", items)}]",
            Map map => $"{{{string.Join(", ", map.Select(field => $"{Quote(field.Key)}: {field.Value}"))}}}",
            _ => Convert.ToString(value.Content, CultureInfo.InvariantCulture),
        };

        private static string Quote(string words) =>
            $"\"{string.Concat(words.Select(c => c < ' ' || c == '"' || c == '\\' ? $"\\u{(int)c:x4}" : $"{c}"))}\"";

        private Value ReadValue(int depth)
        {
            if (depth > MsgPackReader.MaxDepth) throw Expected($"at most {MsgPackReader.MaxDepth} levels");
            if (Take("{")) return ReadMap(depth);
            if (Take("[")) return ReadList(depth);
            if (Take("\"")) return ReadString();
            if (Take("true")) return true;
            if (Take("false")) return false;
            return Take("null") ? default : ReadNumber();
        }

        private Map ReadMap(int depth)
        {
            var map = new Map();
            if (Take("}")) return map;
            do
            {
                Require("\"");
                string name = ReadString();
                Require(":");
                map[name] = ReadValue(depth + 1);
            }
            while (Take(","));
            Require("}");
            return map;
        }

        private Value[] ReadList(int depth)
        {
            var items = new List<Value>();
            if (Take("]")) return items.ToArray();
            do items.Add(ReadValue(depth + 1));
            while (Take(","));
            Require("]");
            return items.ToArray();
        }

        private string ReadString()
        {
            var words = new StringBuilder();
            for (char next = Next(); next != '"'; next = Next()) words.Append(next == '\\' ? ReadEscape() : next);
            return words.ToString();
        }

        private char ReadEscape()
        {
            char letter = Next();
            if (EscapeLetters.IndexOf(letter) is int index and >= 0) return EscapedCharacters[index];
            string digits = letter == 'u' ? $"{Next()}{Next()}{Next()}{Next()}" : "";
            return ushort.TryParse(digits, NumberStyles.AllowHexSpecifier, null, out ushort unit)
                ? (char)unit
                : throw Expected("an escape such as \\\\ or \\u4e2d");
        }

        private Value ReadNumber()
        {
            int start = at;
            while (at < text.Length && "+-.0123456789eE".IndexOf(text[at]) >= 0) at++;
            string digits = text.Substring(start, at - start);
            CultureInfo plain = CultureInfo.InvariantCulture;
            if (long.TryParse(digits, NumberStyles.AllowLeadingSign, plain, out long whole)) return whole;
            return double.TryParse(digits, NumberStyles.Float, plain, out double number)
                ? number
                : throw Expected("a value");
        }

        private char Next() => at < text.Length ? text[at++] : throw Expected("a closing quote");

        private bool Take(string token)
        {
            SkipSpace();
            if (string.CompareOrdinal(text, at, token, 0, token.Length) != 0) return false;
            at += token.Length;
            return true;
        }

        private void Require(string token)
        {
            if (!Take(token)) throw Expected($"`{token}`");
        }

        private void SkipSpace()
        {
            while (at < text.Length && char.IsWhiteSpace(text[at])) at++;
        }

        private FormatException Expected(string wanted) =>
            new FormatException($"Expected {wanted} on line {text.Take(at).Count(c => c == '\n') + 1} of the JSON.");
    }
}
