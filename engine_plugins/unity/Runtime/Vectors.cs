using UnityEngine;

namespace Townsfolk
{
    /// <summary>The core knows no engine, so its positions are <c>System.Numerics</c> vectors.</summary>
    public static class Vectors
    {
        public static System.Numerics.Vector3 ToNumerics(this Vector3 at) => new System.Numerics.Vector3(at.x, at.y, at.z);

        public static Vector3 ToUnity(this System.Numerics.Vector3 at) => new Vector3(at.X, at.Y, at.Z);
    }
}
