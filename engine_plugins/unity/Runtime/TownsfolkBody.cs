using UnityEngine;
using UnityEngine.Events;

namespace Townsfolk
{
    /// <summary>
    /// Lets an NPC notice what is near, be overheard, and act. It walks with the object's NavMeshAgent, or with a
    /// component of your own that is an <see cref="IMotor"/>.
    /// </summary>
    [AddComponentMenu("Townsfolk/Body")]
    [DisallowMultipleComponent]
    [RequireComponent(typeof(TownsfolkNpc))]
    public sealed class TownsfolkBody : MonoBehaviour
    {
        [Tooltip("After a change during Play, call Apply.")]
        public BodyOptions options = new BodyOptions();

        public Gait gait = new Gait();

        public UnityEvent<Act> onActBegan = new UnityEvent<Act>();

        [Tooltip("It carries the act, and null or the reason for its failure.")]
        public UnityEvent<Act, string> onActEnded = new UnityEvent<Act, string>();

        private TownsfolkNpc npc;
        private TownsfolkClient client;
        private Mover mover;
        private string id;

        public bool IsActing => mover is { IsBusy: true };

        public void WalkTo(string target) => Order("walk_to", new Map { ["target"] = target });

        public void Follow(string target) => Order("follow", new Map { ["target"] = target });

        /// <summary>Lets the NPC choose what to do, if anything.</summary>
        public void Decide() => Order(null, null);

        /// <summary>Sends <see cref="options"/> to the sidecar.</summary>
        public void Apply()
        {
            if (client == null) return;
            client.Detach(client.SetBodyAsync(id, options));
            client.Surroundings.Track(id, () => transform.position.ToNumerics(), options.tier);
        }

        /// <summary>The NPC calls it too, since either of the two may be enabled first, and it must be spawned by now.</summary>
        internal void Attach()
        {
            npc = GetComponent<TownsfolkNpc>();
            if (client == null && isActiveAndEnabled && npc.Client != null)
            {
                (client, id) = (npc.Client, npc.Id);
                mover = new Mover(client.Surroundings, TryGetComponent(out IMotor own) ? own : new AgentMotor(transform), gait);
                mover.Interacting += act => TownsfolkThing.Interact(act, npc);
                TownsfolkHost.Conversations.ReportPlayer();
            }
            client?.SetActHandler(id, Begin);
            Apply();
        }

        internal void Detach()
        {
            if (client == null) return;
            mover.Stop("It has left the scene.");
            client.SetActHandler(id, null);
            client.Surroundings.Remove(id);
            client.Detach(client.RemoveBodyAsync(id));
            (client, mover) = (null, null);
        }

        private void OnEnable() => Attach();

        private void OnDisable() => Detach();

        private void Update() => mover?.Advance(Time.deltaTime);

        private void Order(string act, Map arguments) => client?.Detach(client.ActAsync(id, act, arguments));

        private void Begin(Act act)
        {
            mover.Begin(act);
            act.Ended += failure => onActEnded.Invoke(act, failure);
            onActBegan.Invoke(act);
        }
    }
}
