using System;
using System.IO;
using UnityEngine;

namespace Townsfolk
{
    /// <summary>Owns the sidecar for as long as the game runs. One is made on first use if no scene has one.</summary>
    [AddComponentMenu("Townsfolk/Host")]
    [DefaultExecutionOrder(-100)]
    [DisallowMultipleComponent]
    [RequireComponent(typeof(ConversationManager))]
    public sealed class TownsfolkHost : MonoBehaviour
    {
        /// <summary>Beside the built player.</summary>
        public const string BundleFolder = "townsfolk";

        private static TownsfolkHost instance;

        [Tooltip("More options for `townsfolk serve`, one an entry, such as --engine=scripted.")]
        [SerializeField] private string[] serveOptions = Array.Empty<string>();

        private TownsfolkClient client;
        private ConversationManager conversations;

        public static TownsfolkClient Client => Instance.OwnClient;

        public static ConversationManager Conversations => Instance.conversations;

        // `is null`, unlike `== null`, is false for a destroyed host, so a script that runs late in a quit makes no other.
        private static TownsfolkHost Instance
        {
            get
            {
                if (instance is null)
                {
                    TownsfolkHost found = FindAnyObjectByType<TownsfolkHost>();
                    (found != null ? found : new GameObject("Townsfolk").AddComponent<TownsfolkHost>()).TakeOver();
                }
                return instance;
            }
        }

        private TownsfolkClient OwnClient => client ??= CreateClient();

        // With domain reload turned off, a static outlives Play mode.
        [RuntimeInitializeOnLoadMethod(RuntimeInitializeLoadType.SubsystemRegistration)]
        private static void ForgetLastPlay() => instance = null;

        private static void LogProblem(ContentProblem problem)
        {
            if (problem.IsError) Debug.LogError(problem.Text);
            else Debug.LogWarning(problem.Text);
        }

        private void OnEnable()
        {
            // There is a second host whenever the scene that has one is loaded again.
            if (instance == null || instance == this) TakeOver();
            else enabled = GetComponent<ConversationManager>().enabled = false;
        }

        private void Update() => OwnClient.Poll();

        // Unity calls this on quitting, on leaving Play mode and before a domain reload.
        private void OnDisable() => client?.Dispose();

        private void TakeOver()
        {
            instance = this;
            conversations = GetComponent<ConversationManager>();
            if (client is { State: SidecarState.Stopped }) client = null;
            transform.SetParent(null);
            DontDestroyOnLoad(gameObject);
        }

        private TownsfolkClient CreateClient()
        {
            var created = new TownsfolkClient(new SidecarOptions
            {
#if UNITY_EDITOR
                Command = new[] { ProjectSetup.Command },
                Game = ProjectSetup.GameFolder,
#else
                Bundle = Path.Combine(Application.dataPath, "..", BundleFolder),
#endif
                Saves = Path.Combine(Application.persistentDataPath, "townsfolk", "saves"),
                Mods = Path.Combine(Application.persistentDataPath, "mods"),
                Arguments = serveOptions,
            });
            created.Error += Debug.LogException;
            created.ContentProblemFound += LogProblem;
            return created;
        }
    }
}
