using System.Numerics;

namespace Townsfolk
{
    /// <summary>An engine's way of moving one character, for a <see cref="Mover"/>. Up is Y.</summary>
    public interface IMotor
    {
        Vector3 Position { get; }

        Vector3 Forward { get; }

        /// <summary>Sets off, and says whether there is a way to within <paramref name="near"/> of the goal. If not, it changes nothing.</summary>
        bool GoTo(Vector3 goal, float near);

        void Stop();

        /// <summary>Clockwise, seen from above.</summary>
        void Turn(float degrees);

        /// <summary>Rises by this much, or with a negative height comes down.</summary>
        void Lift(float height);
    }
}
