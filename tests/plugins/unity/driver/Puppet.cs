using System;
using System.Numerics;

namespace Townsfolk.Tests
{
    /// <summary>A body on an open plain, which walks in straight lines. Nothing can be reached beyond a Z of 50.</summary>
    internal sealed class Puppet : IMotor
    {
        public const float FrameSeconds = 0.05f;
        private const float Speed = 3;

        private Vector3? goal;

        public Puppet(TownsfolkClient client, string npc, Vector3 position, BodyOptions body = null)
        {
            Position = position;
            Mover = new Mover(client.Surroundings, this, new Gait());
            client.Detach(client.SetBodyAsync(npc, body ?? new BodyOptions { acts = (Acts)~0, radius = 30, greets = false }));
            client.Surroundings.Track(npc, () => Position);
            client.SetActHandler(npc, Mover.Begin);
        }

        public Mover Mover { get; }

        public Vector3 Position { get; set; }

        public Vector3 Forward => new Vector3(MathF.Sin(Heading * MathF.PI / 180), 0, MathF.Cos(Heading * MathF.PI / 180));

        public float Heading { get; private set; }

        public float Highest { get; private set; }

        public bool IsHeld { get; set; }

        public bool IsWalking => goal != null;

        public bool GoTo(Vector3 place, float near)
        {
            if (place.Z <= 50) goal = place;
            return place.Z <= 50;
        }

        public void Stop() => goal = null;

        public void Turn(float degrees) => Heading += degrees;

        public void Lift(float height) => Highest = Math.Max(Highest, (Position += Vector3.UnitY * height).Y);

        /// <summary>Plays one frame, and then tests a condition.</summary>
        public Func<bool> Playing(Func<bool> done) => () =>
        {
            if (goal is Vector3 place && place != Position && !IsHeld)
                Position += Vector3.Normalize(place - Position) * Math.Min(Speed * FrameSeconds, Vector3.Distance(place, Position));
            Mover.Advance(FrameSeconds);
            return done();
        };
    }
}
