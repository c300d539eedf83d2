using System;
using System.Numerics;

namespace Townsfolk
{
    /// <summary>How a <see cref="Mover"/> moves, in the game's unit of distance.</summary>
    [Serializable]
    public sealed class Gait
    {
        /// <summary>How near counts as having arrived.</summary>
        public float reach = 1.5f;

        public float followDistance = 2;

        /// <summary>The length of a <c>move</c> that names none.</summary>
        public float step = 2;

        public float degreesPerSecond = 360;
        public float jumpHeight = 0.6f;
        public float jumpSeconds = 0.6f;

        /// <summary>A walk fails once it has got nowhere for this long.</summary>
        public float stuckSeconds = 4;
    }

    /// <summary>Carries out one NPC's acts a frame at a time, and reports arrival or failure. Axes are Unity's.</summary>
    public sealed class Mover
    {
        private const float Degrees = 180 / MathF.PI;
        private const float RepathSeconds = 0.3f;

        // As shares of the reach: how near a `move` must end, and how far is far enough to count as having moved.
        private const float Precision = 0.2f;
        private const float Progress = 0.3f;

        private readonly Surroundings surroundings;
        private readonly IMotor motor;
        private readonly Gait gait;
        private Act walk, turn, jump;
        private Vector3 goal, progressedAt;
        private bool isUnderWay;
        private float stalledSeconds, sinceRepath, degreesLeft, jumpedSeconds, height;

        public Mover(Surroundings surroundings, IMotor motor, Gait gait) =>
            (this.surroundings, this.motor, this.gait) = (surroundings, motor, gait);

        /// <summary>It has walked up to the target of an <c>interact</c>. Throw <see cref="ToolRefusedException"/> to fail it.</summary>
        public event Action<Act> Interacting;

        public bool IsBusy => walk != null || turn != null || jump != null;

        /// <summary>The handler for <see cref="TownsfolkClient.SetActHandler"/>.</summary>
        public void Begin(Act act)
        {
            if (act.Name == "jump") BeginJump(act);
            else if (act.Name == "rotate") BeginTurn(act);
            else BeginWalk(act);
        }

        /// <summary>Call it every frame, with game time.</summary>
        public void Advance(float seconds)
        {
            if (jump != null) AdvanceJump(seconds);
            if (turn != null) AdvanceTurn(seconds);
            if (walk != null) AdvanceWalk(seconds);
        }

        /// <summary>Fails all that is under way.</summary>
        public void Stop(string reason)
        {
            foreach (Act act in new[] { walk, turn, jump }) act?.Fail(reason);
            Advance(0);
        }

        private static Vector3 Flat(Vector3 offset) => new Vector3(offset.X, 0, offset.Z);

        private static float Bearing(Vector3 direction) => MathF.Atan2(direction.X, direction.Z) * Degrees;

        private Vector3 TargetOf(Act act) =>
            surroundings.PositionOf(act.Target) ?? throw new ToolRefusedException("It is not there any more.");

        private void BeginJump(Act act)
        {
            if (jump != null) throw new ToolRefusedException("Already in the air.");
            (jump, jumpedSeconds) = (act, 0);
        }

        private void AdvanceJump(float seconds)
        {
            float share = jump.IsOver ? 1 : Math.Min(1, (jumpedSeconds += seconds) / gait.jumpSeconds);
            float next = 4 * gait.jumpHeight * share * (1 - share);
            motor.Lift(next - height);
            height = next;
            if (share < 1) return;
            jump.Finish();
            jump = null;
        }

        private void BeginTurn(Act act)
        {
            degreesLeft = act.Target == null
                ? (float)act.Arguments["degrees"].AsDouble()
                : MathF.IEEERemainder(Bearing(TargetOf(act) - motor.Position) - Bearing(motor.Forward), 360);
            turn?.Fail("Turned another way instead.");
            turn = act;
        }

        private void AdvanceTurn(float seconds)
        {
            float most = turn.IsOver ? 0 : gait.degreesPerSecond * seconds;
            float part = Math.Clamp(degreesLeft, -most, most);
            motor.Turn(part);
            if ((degreesLeft -= part) != 0 && !turn.IsOver) return;
            turn.Finish();
            turn = null;
        }

        private void BeginWalk(Act act)
        {
            Vector3 wanted = act.Name == "move" ? motor.Position + Stride(act.Arguments) : TargetOf(act);
            bool mustGo = !IsAt(wanted, act);
            if (mustGo && !motor.GoTo(wanted, NearEnough(act))) throw new ToolRefusedException("There is no way there.");
            // The sidecar knows that one walk replaces another, but not that an `interact` has a walk in it.
            if (walk != null && (walk.Name == "interact" || act.Name == "interact")) walk.Fail("Went to do something else.");
            (walk, goal, progressedAt, stalledSeconds, sinceRepath) = (act, wanted, motor.Position, 0, 0);
            isUnderWay |= mustGo;
        }

        private Vector3 Stride(Value arguments)
        {
            float aside = arguments["direction"].AsString() switch { "right" => 90, "back" => 180, "left" => 270, _ => 0 };
            float angle = (Bearing(motor.Forward) + aside) / Degrees;
            float length = arguments["distance"].IsNil ? gait.step : (float)arguments["distance"].AsDouble();
            return new Vector3(MathF.Sin(angle), 0, MathF.Cos(angle)) * length;
        }

        private float NearEnough(Act act) =>
            act.Name switch { "move" => gait.reach * Precision, "follow" => gait.followDistance, _ => gait.reach };

        // A character's origin may be at its feet or at its waist, so height only has to tell one floor from another.
        private bool IsAt(Vector3 place, Act act) =>
            Flat(place - motor.Position).Length() <= NearEnough(act) && Math.Abs(place.Y - motor.Position.Y) <= 1.5f * gait.reach;

        private void AdvanceWalk(float seconds)
        {
            Act act = walk;
            try
            {
                if (!act.IsOver) Steer(act, seconds);
            }
            catch (Exception error)
            {
                act.Fail(error is ToolRefusedException ? error.Message : "");
                if (error is not ToolRefusedException) throw;
            }
            finally
            {
                if (act.IsOver) EndWalk();
            }
        }

        private void Steer(Act act, float seconds)
        {
            Vector3 wanted = act.Name == "move" ? goal : TargetOf(act);
            if (IsAt(wanted, act))
            {
                Halt();
                stalledSeconds = 0;
                if (act.Name == "interact") Interacting?.Invoke(act);
                if (act.Name != "follow") act.Finish();
                return;
            }
            bool hasStrayed = Vector3.Distance(wanted, goal) > gait.reach * Progress;
            if ((sinceRepath += seconds) >= RepathSeconds && (hasStrayed || !isUnderWay || stalledSeconds > 1))
            {
                sinceRepath = 0;
                if (motor.GoTo(wanted, NearEnough(act))) (goal, isUnderWay) = (wanted, true);
            }
            if (Flat(motor.Position - progressedAt).Length() > gait.reach * Progress) (progressedAt, stalledSeconds) = (motor.Position, 0);
            else if ((stalledSeconds += seconds) > gait.stuckSeconds) act.Fail("The way is blocked.");
        }

        private void EndWalk()
        {
            Halt();
            walk = null;
        }

        private void Halt()
        {
            if (isUnderWay) motor.Stop();
            isUnderWay = false;
        }
    }
}
