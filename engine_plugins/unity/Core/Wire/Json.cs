using System;
using System.Collections.Generic;
using System.Globalization;
using System.Linq;
using System.Text;
using System.Text.RegularExpressions;

namespace Townsfolk
{
    /// <summary>JSON, which .NET Standard 2.1 lacks: for the connection file, a bundle and tool declarations.</summary>
    public sealed class Json
    {
        private const string EscapeLetters = "\"\\/bfnrt";
        private const string EscapedCharacters = "\"\\/\b\f\n\r\t";

        private static readonly Regex Number = new Regex(@"\G-?(0|[1-9][0-9]*)(\.[0-9]+)?([eE][+-]?[0-9]+)?");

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

        internal static string Write(Value value, int depth)
        {
            Value.RequireShallow(depth);
            return value.Content switch
            {
                null => "null",
                bool flag => flag ? "true" : "false",
                string words => Quote(words),
                double number => number.ToString("R", CultureInfo.InvariantCulture),
                Value[] items => $"[{string.Join(", ", items.Select(item => Write(item, depth + 1)))}]",
                Map map => $"{{{string.Join(", ", map.Select(field => $"{Quote(field.Key)}: {Write(field.Value, depth + 1)}"))}}}",
                _ => Convert.ToString(value.Content, CultureInfo.InvariantCulture),
            };
        }

        private static string Quote(string words) =>
            $"\"{string.Concat(words.Select(c => c < ' ' || c == '"' || c == '\\' ? $"\\u{(int)c:x4}" : $"{c}"))}\"";

        private Value ReadValue(int depth)
        {
            if (depth > Value.MaxDepth) throw Expected($"at most {Value.MaxDepth} levels");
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
            for (char next = Next(); next != '"'; next = Next())
            {
                if (next < ' ') throw Expected("an escape such as \\n in place of a control character");
                words.Append(next == '\\' ? ReadEscape() : next);
            }
            return words.ToString();
        }

        private char ReadEscape()
        {
            char letter = Next();
            if (EscapeLetters.IndexOf(letter) is int index and >= 0) return EscapedCharacters[index];
            string digits = letter == 'u' ? $"{Next()}{Next()}{Next()}{Next()}" : "";
            return digits.Count(Uri.IsHexDigit) == 4
                ? (char)Convert.ToUInt16(digits, 16)
                : throw Expected("an escape such as \\\\ or \\u4e2d");
        }

        private Value ReadNumber()
        {
            string digits = Number.Match(text, at).Value;
            if (digits == "") throw Expected("a value");
            at += digits.Length;
            CultureInfo plain = CultureInfo.InvariantCulture;
            if (long.TryParse(digits, NumberStyles.AllowLeadingSign, plain, out long whole)) return whole;
            if (ulong.TryParse(digits, NumberStyles.None, plain, out ulong large)) return new Value(large);
            return double.TryParse(digits, NumberStyles.Float, plain, out double number) && double.IsFinite(number)
                ? number
                : throw Expected("a number under 1e309");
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
            while (at < text.Length && text[at] is ' ' or '\t' or '\n' or '\r') at++;
        }

        private FormatException Expected(string wanted) =>
            new FormatException($"Expected {wanted} on line {text.Take(at).Count(c => c == '\n') + 1} of the JSON.");
    }
}
