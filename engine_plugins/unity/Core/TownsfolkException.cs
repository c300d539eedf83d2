using System;

namespace Townsfolk
{
    /// <summary>A refusal or a failure. Branch on <see cref="Code"/>; the message names the cause and the fix.</summary>
    public sealed class TownsfolkException : Exception
    {
        public TownsfolkException(string code, string message) : base(message) => Code = code;

        /// <summary>One of the protocol's error codes.</summary>
        public string Code { get; }

        internal static TownsfolkException From(Value error) =>
            new TownsfolkException(error["code"].AsString(), error["message"].AsString());
    }

    /// <summary>The codes that this client raises or acts on. The protocol's page lists them all.</summary>
    public static class ErrorCode
    {
        public const string Busy = "busy";
        public const string Cancelled = "cancelled";
        public const string Expired = "expired";
        public const string Malformed = "malformed";
        public const string ModelFailed = "model_failed";
        public const string ModelMissing = "model_missing";
        public const string SavesLocked = "saves_locked";
        public const string SidecarDown = "sidecar_down";
        public const string Superseded = "superseded";
        public const string TooLarge = "too_large";
    }
}
