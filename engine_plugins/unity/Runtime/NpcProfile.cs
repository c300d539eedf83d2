using System;
using UnityEngine;

namespace Townsfolk
{
    /// <summary>Ties a persona to its animations and sounds.</summary>
    [CreateAssetMenu(menuName = "Townsfolk/NPC Profile")]
    public sealed class NpcProfile : ScriptableObject
    {
        [PersonaId] public string persona = "";

        [Tooltip("The Animator trigger for each of the persona's actions and emotions. Others are ignored.")]
        public CueTrigger[] animations = Array.Empty<CueTrigger>();

        public AudioClip greetingSound;
        public AudioClip farewellSound;

        [Tooltip("Spoken if the sidecar never starts. Once it has, the persona's fallback lines are used.")]
        public string[] spareLines = Array.Empty<string>();

        [Serializable]
        public struct CueTrigger
        {
            public string actionOrEmotion;
            public string trigger;
        }
    }

    /// <summary>Gives a string field a list of the game folder's personas in the Inspector.</summary>
    public sealed class PersonaIdAttribute : PropertyAttribute
    {
    }
}
