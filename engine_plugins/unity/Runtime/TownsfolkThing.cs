using System;
using System.Collections.Generic;
using UnityEngine;
using UnityEngine.Events;

namespace Townsfolk
{
    /// <summary>An object or a place that NPCs can notice, walk to and use. They stop within their reach of its origin.</summary>
    [AddComponentMenu("Townsfolk/Thing or Place")]
    [DisallowMultipleComponent]
    public sealed class TownsfolkThing : MonoBehaviour
    {
        private static readonly Dictionary<string, TownsfolkThing> ById = new Dictionary<string, TownsfolkThing>();

        [Tooltip("What flows and acts call it. No other thing or NPC may have it. Empty is the object's name.")]
        public string thingId = "";

        [Tooltip("What people call it. Empty is its id.")]
        public string displayName = "";

        [Tooltip("NPCs know of a `place` from any distance, and of any other kind only within their radius.")]
        public string kind = "object";

        [Tooltip("A few words, such as `locked`. During Play, call SetState.")]
        public string state = "";

        [Tooltip("How often to look whether it has moved.")]
        public Tier tier = Tier.Eco;

        public Interaction[] interactions = Array.Empty<Interaction>();

        private TownsfolkClient client;
        private string id;

        public void SetState(string words)
        {
            state = words;
            Apply();
        }

        /// <summary>Sends the fields to the sidecar, after a change during Play.</summary>
        public void Apply()
        {
            var thing = new Thing
            {
                Kind = kind,
                Name = displayName == "" ? null : displayName,
                State = state,
                Interactions = Array.ConvertAll(interactions, interaction => interaction.name),
            };
            client?.Surroundings.Put(id, thing, () => transform.position.ToNumerics(), tier);
        }

        internal static void Interact(Act act, TownsfolkNpc npc)
        {
            if (!ById.TryGetValue(act.Target, out TownsfolkThing thing)) return;
            string wanted = act.Arguments["interaction"].AsString();
            Interaction found = Array.Find(thing.interactions, interaction => interaction.name == wanted);
            (found ?? throw new ToolRefusedException("That cannot be done with it now.")).onUsed.Invoke(npc);
        }

        private void OnEnable()
        {
            id = thingId == "" ? name : thingId;
            if (!ById.TryAdd(id, this))
            {
                Debug.LogError($"Two things have the id `{id}`. Give each its own.", this);
                return;
            }
            client = TownsfolkHost.Client;
            Apply();
        }

        private void OnDisable()
        {
            if (client == null) return;
            ById.Remove(id);
            client.Surroundings.Remove(id);
            client = null;
        }

        [Serializable]
        public sealed class Interaction
        {
            [Tooltip("A verb, such as `open`.")]
            public string name = "";

            [Tooltip("An NPC has walked up and done it.")]
            public UnityEvent<TownsfolkNpc> onUsed = new UnityEvent<TownsfolkNpc>();
        }
    }
}
