using UnityEngine;

namespace Townsfolk.Samples
{
    /// <summary>
    /// Put this on an empty object in a new scene, and press Play. It talks to the innkeeper of a new game folder, who
    /// rents a room through a tool call.
    /// </summary>
    public sealed class Inn : MonoBehaviour
    {
        private const int SilverPerNight = 5;
        private const string Slot = "inn";

        private int silver = 12;
        private float distance = 6;
        private Transform player;

        private void Start()
        {
            player = GameObject.CreatePrimitive(PrimitiveType.Capsule).transform;
            TownsfolkHost.Conversations.Player = player;

            var profile = ScriptableObject.CreateInstance<NpcProfile>();
            profile.persona = "innkeeper";
            GameObject innkeeper = GameObject.CreatePrimitive(PrimitiveType.Cylinder);
            innkeeper.transform.position = new Vector3(0, 2, 0);
            innkeeper.SetActive(false); // An NPC needs its profile before it wakes.
            innkeeper.AddComponent<TownsfolkNpc>().profile = profile;
            innkeeper.SetActive(true);
            DefaultLayout.CreatePanel();

            TownsfolkClient client = TownsfolkHost.Client;
            client.SetToolHandler("rent_room", RentRoom);
            client.Detach(client.SetFactsAsync(new Map { ["weather"] = "a cold wind" }));
        }

        private void OnGUI()
        {
            GUILayout.Label($"Drag the slider to walk up to the innkeeper. You have {silver} silver.");
            distance = GUILayout.HorizontalSlider(distance, 6, 1.5f);
            player.position = new Vector3(-distance, 2, 0);
            if (GUILayout.Button("Save")) Save();
            if (GUILayout.Button("Load") && PlayerPrefs.HasKey("inn.snapshot")) Load();
        }

        private Value RentRoom(ToolCall call)
        {
            int price = call.Arguments["nights"].AsInt() * SilverPerNight;
            if (price > silver) throw new ToolRefusedException($"It costs {price} silver, and the guest has {silver}.");
            silver -= price;
            return $"The guest paid {price} silver.";
        }

        // The game's own save keeps the snapshot id, so what NPCs remember always matches it.
        private async void Save()
        {
            int saved = silver;
            PlayerPrefs.SetString("inn.snapshot", await TownsfolkHost.Client.SaveAsync(Slot));
            PlayerPrefs.SetInt("inn.silver", saved);
        }

        private async void Load()
        {
            TownsfolkClient client = TownsfolkHost.Client;
            try
            {
                await client.LoadAsync(Slot, PlayerPrefs.GetString("inn.snapshot"));
                silver = PlayerPrefs.GetInt("inn.silver");
            }
            catch (TownsfolkException error)
            {
                Debug.LogError(error.Message);
                client.Detach(client.KeepStateAsync());
            }
        }
    }
}
