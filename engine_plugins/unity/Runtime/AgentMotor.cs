using System;
using UnityEngine;
using UnityEngine.AI;
using Point = System.Numerics.Vector3;

namespace Townsfolk
{
    /// <summary>Moves a character with its NavMeshAgent. Without one it can only turn and jump.</summary>
    internal sealed class AgentMotor : IMotor
    {
        private readonly Transform transform;
        private readonly NavMeshAgent agent;
        private readonly NavMeshPath path = new NavMeshPath();
        private float? ownStoppingDistance;

        public AgentMotor(Transform transform) => (this.transform, agent) = (transform, transform.GetComponent<NavMeshAgent>());

        public Point Position => transform.position.ToNumerics();

        public Point Forward => transform.forward.ToNumerics();

        private bool IsPlaced => agent != null && agent.isActiveAndEnabled && agent.isOnNavMesh;

        public bool GoTo(Point goal, float near)
        {
            if (!IsPlaced)
                throw new InvalidOperationException($"{transform.name} cannot walk without a NavMeshAgent that stands on a NavMesh.");
            var filter = new NavMeshQueryFilter { agentTypeID = agent.agentTypeID, areaMask = agent.areaMask };
            if (!NavMesh.SamplePosition(goal.ToUnity(), out NavMeshHit ground, near + agent.height, filter)) return false;
            // A partial path counts as found, so it is judged by where it ends.
            if (!agent.CalculatePath(ground.position, path) || path.corners.Length == 0) return false;
            Vector3 end = path.corners[path.corners.Length - 1];
            if (Vector3.Distance(end, new Vector3(goal.X, ground.position.y, goal.Z)) > near) return false;
            ownStoppingDistance ??= agent.stoppingDistance;
            (agent.stoppingDistance, agent.isStopped) = (0, false);
            return agent.SetDestination(end);
        }

        public void Stop()
        {
            if (agent != null) agent.stoppingDistance = ownStoppingDistance ?? agent.stoppingDistance;
            ownStoppingDistance = null;
            if (!IsPlaced) return;
            // On a link, ResetPath would put the agent at the far end at once.
            if (agent.isOnOffMeshLink) agent.SetDestination(agent.currentOffMeshLinkData.endPos);
            else agent.ResetPath();
        }

        public void Turn(float degrees) => transform.Rotate(Vector3.up, degrees, Space.World);

        // An agent sets the transform every frame, so its offset is the only way off the ground.
        public void Lift(float height)
        {
            if (agent != null) agent.baseOffset += height / transform.lossyScale.y;
            else transform.position += Vector3.up * height;
        }
    }
}
