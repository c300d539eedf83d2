using System.Collections.Generic;
using UnityEngine;
using UnityEngine.AI;

namespace Townsfolk.Samples
{
    /// <summary>
    /// Copy fetch_water.yaml into TownsfolkGame/flows/, put this on an empty object in a new scene, and press Play. All
    /// three characters have the persona of a new game folder's innkeeper, and each has a memory of its own.
    /// </summary>
    public sealed class Town : MonoBehaviour
    {
        private const float Side = 24;

        private NavMeshDataInstance ground;
        private Transform player;
        private TownsfolkNpc guide, baker, miller;
        private string news = "";

        private void Start()
        {
            LayGround();
            player = Place(PrimitiveType.Capsule, 0, -4).transform;
            TownsfolkHost.Conversations.Player = player;
            DefaultLayout.CreatePanel();

            GameObject stones = Place(PrimitiveType.Cube, 8, 6);
            stones.SetActive(false); // A component needs its fields before it wakes.
            var well = stones.AddComponent<TownsfolkThing>();
            (well.thingId, well.kind) = ("well", Thing.Place);
            well.interactions = new[] { new TownsfolkThing.Interaction { name = "draw" } };
            well.interactions[0].onUsed.AddListener(npc => well.SetState("its bucket is full"));
            stones.SetActive(true);

            guide = AddNpc("guide", "Rowan", 2, -3);
            baker = AddNpc("baker", "Hazel", -8, -2);
            miller = AddNpc("miller", "Alder", -6, 8);
            TownsfolkHost.Client.Subscribe("town.well.shown", OnWellShown);
        }

        private void OnDestroy()
        {
            ground.Remove();
            TownsfolkHost.Client.Unsubscribe("town.well.shown", OnWellShown);
        }

        private void OnGUI()
        {
            GUILayout.Label($"Walk with the sliders. {news}");
            float x = GUILayout.HorizontalSlider(player.position.x, -Side / 2, Side / 2);
            float z = GUILayout.HorizontalSlider(player.position.z, -Side / 2, Side / 2);
            player.position = new Vector3(x, 1, z);
            if (GUILayout.Button("Ask Rowan for water")) guide.StartFlow("fetch_water");
            if (GUILayout.Button("Have Rowan follow you")) guide.GetComponent<TownsfolkBody>().Follow(Surroundings.Player);
            if (GUILayout.Button("Start a rumour with Hazel")) SpreadRumour();
        }

        private void OnWellShown(TownEvent happened) => news = "You know where the well is.";

        private async void SpreadRumour()
        {
            TownsfolkClient client = TownsfolkHost.Client;
            await client.SayAsync(baker.Id, "I saw wolves by the north bridge last night.");
            await client.ActAsync(miller.Id, "walk_to", new Map { ["target"] = baker.Id });
            GroupTalk talk = await client.ConverseAsync(new[] { baker.Id, miller.Id });
            foreach (Rumour rumour in talk.Passed) Debug.Log($"{rumour.Teller} passed on: {rumour.Text}");
        }

        private static GameObject Place(PrimitiveType shape, float x, float z)
        {
            GameObject placed = GameObject.CreatePrimitive(shape);
            placed.transform.position = new Vector3(x, 1, z);
            return placed;
        }

        private static TownsfolkNpc AddNpc(string id, string name, float x, float z)
        {
            GameObject character = Place(PrimitiveType.Cylinder, x, z);
            character.SetActive(false);
            character.AddComponent<NavMeshAgent>().baseOffset = 1;
            var npc = character.AddComponent<TownsfolkNpc>();
            (npc.profile, npc.npcId, npc.npcName) = (ScriptableObject.CreateInstance<NpcProfile>(), id, name);
            npc.profile.persona = "innkeeper";
            BodyOptions body = character.AddComponent<TownsfolkBody>().options;
            body.acts = Acts.Move | Acts.WalkTo | Acts.Follow | Acts.Rotate | Acts.Jump | Acts.Interact;
            body.radius = Side;
            character.SetActive(true);
            return npc;
        }

        // A real scene has its NavMesh baked in the editor.
        private void LayGround()
        {
            Transform slab = GameObject.CreatePrimitive(PrimitiveType.Cube).transform;
            (slab.position, slab.localScale) = (new Vector3(0, -0.5f, 0), new Vector3(Side, 1, Side));
            var source = new NavMeshBuildSource
            {
                shape = NavMeshBuildSourceShape.Box, size = slab.localScale, transform = Matrix4x4.Translate(slab.position),
            };
            ground = NavMesh.AddNavMeshData(NavMeshBuilder.BuildNavMeshData(
                NavMesh.GetSettingsByIndex(0), new List<NavMeshBuildSource> { source },
                new Bounds(Vector3.zero, new Vector3(Side, 10, Side)), Vector3.zero, Quaternion.identity));
            Camera.main.transform.position = new Vector3(0, 16, -20);
            Camera.main.transform.LookAt(Vector3.zero);
        }
    }
}
