using UnityEngine;
using UnityEngine.Events;

namespace Townsfolk
{
    /// <summary>Joins the event bus of flows and skills to the scene, with no code.</summary>
    [AddComponentMenu("Townsfolk/Events")]
    public sealed class TownsfolkEvents : MonoBehaviour
    {
        [Tooltip("Such as `shop.order.*`. A * stands for one part, or at the end for all the rest. Empty listens to nothing.")]
        public string pattern = "";

        public UnityEvent<TownEvent> onEvent = new UnityEvent<TownEvent>();

        private TownsfolkClient client;
        private string subscribed;

        /// <summary>For a button's or a trigger's UnityEvent.</summary>
        public void Publish(string eventName) => TownsfolkHost.Client.Detach(TownsfolkHost.Client.PublishAsync(eventName));

        private void OnEnable()
        {
            (client, subscribed) = (TownsfolkHost.Client, pattern.Trim());
            if (subscribed != "") client.Subscribe(subscribed, Hear);
        }

        private void OnDisable() => client.Unsubscribe(subscribed, Hear);

        private void Hear(TownEvent happened) => onEvent.Invoke(happened);
    }
}
