using System;
using System.Collections.Generic;
using System.Globalization;
using System.Numerics;

namespace Townsfolk
{
    /// <summary>Named values: <c>new Map { ["weather"] = "rain", ["gold"] = 12 }</c>.</summary>
    public sealed class Map : Dictionary<string, Value>
    {
    }

    /// <summary>
    /// What the wire carries: nil, a boolean, a number, a string, a list or a map. A field that is missing is nil, and
    /// nil reads as null, zero, false or empty. Reading any other value as the wrong type throws.
    /// </summary>
    public readonly struct Value
    {
        /// <summary>Well past the sidecar's own limit. It keeps a map that holds itself off the stack.</summary>
        internal const int MaxDepth = 64;

        /// <summary>Null, bool, long, ulong (past long's range only), double, string, Value[] or Map.</summary>
        internal readonly object Content;

        internal Value(object content) => Content = content;

        public bool IsNil => Content == null;

        public Value this[string field] =>
            Content != null && AsMap().TryGetValue(field, out Value value) ? value : default;

        public string AsString() => Content as string ?? Nil<string>("a string");

        public bool AsBool() => Content is bool flag ? flag : Nil<bool>("a boolean");

        public long AsLong() => Content is long whole ? whole : Nil<long>("a whole number");

        public int AsInt() => checked((int)AsLong());

        public double AsDouble() => Content switch
        {
            double number => number,
            long whole => whole,
            ulong large => large,
            _ => Nil<double>("a number"),
        };

        public Map AsMap() => Content as Map ?? Nil<Map>("a map") ?? new Map();

        public Value[] AsList() => Content as Value[] ?? Nil<Value[]>("a list") ?? Array.Empty<Value>();

        public T[] AsList<T>(Converter<Value, T> read) => Array.ConvertAll(AsList(), read);

        public string[] AsStrings() => AsList(item => item.AsString());

        /// <summary>A list of two numbers has a Z of 0.</summary>
        public Vector3 AsPosition()
        {
            Value[] axes = AsList();
            float Axis(int index) => index < axes.Length ? (float)axes[index].AsDouble() : 0;
            return new Vector3(Axis(0), Axis(1), Axis(2));
        }

        /// <summary>The value as JSON.</summary>
        public override string ToString() => Json.Write(this, 1);

        public static implicit operator Value(string text) => new Value(text);

        public static implicit operator Value(bool? flag) => new Value(flag);

        public static implicit operator Value(long? whole) => new Value(whole);

        public static implicit operator Value(double? number) => new Value(number);

        // By way of its digits, so that an NPC is told 0.1 and not 0.10000000149.
        public static implicit operator Value(float? number) => number is float given
            ? double.Parse(given.ToString("R", CultureInfo.InvariantCulture), CultureInfo.InvariantCulture)
            : default(Value);

        public static implicit operator Value(Vector3 at) => new Value[] { (double)at.X, (double)at.Y, (double)at.Z };

        public static implicit operator Value(Map map) => new Value(map);

        public static implicit operator Value(Value[] items) => new Value(items);

        public static implicit operator Value(string[] items) =>
            new Value(items == null ? null : Array.ConvertAll(items, item => (Value)item));

        internal static void RequireShallow(int depth)
        {
            if (depth > MaxDepth) throw new TownsfolkException(ErrorCode.TooLarge, "The value nests too deeply, or holds itself.");
        }

        private T Nil<T>(string wanted) => Content == null ? default(T) : throw new InvalidCastException($"{this} is not {wanted}.");
    }
}
