using UnityEngine;
using UnityEngine.EventSystems;
#if ENABLE_INPUT_SYSTEM && TOWNSFOLK_INPUT_SYSTEM
using UnityEngine.InputSystem;
using InputModule = UnityEngine.InputSystem.UI.InputSystemUIInputModule;
#else
using InputModule = UnityEngine.EventSystems.StandaloneInputModule;
#endif

namespace Townsfolk
{
    /// <summary>The default buttons, under either of Unity's input systems.</summary>
    internal static class Controls
    {
        /// <summary>Whether the talk button was last pressed on a gamepad.</summary>
        public static bool UsesGamepad { get; private set; }

        /// <summary>Whether an input method holds text that the player has yet to confirm.</summary>
        public static bool IsComposing =>
            EventSystem.current != null && EventSystem.current.currentInputModule != null
            && !string.IsNullOrEmpty(EventSystem.current.currentInputModule.input.compositionString);

#if ENABLE_INPUT_SYSTEM && TOWNSFOLK_INPUT_SYSTEM
        public static bool LeavePressed =>
            Keyboard.current?.escapeKey.wasPressedThisFrame == true || Gamepad.current?.buttonEast.wasPressedThisFrame == true;

        private static bool TalkKey => Keyboard.current?.eKey.wasPressedThisFrame == true;

        private static bool TalkButton => Gamepad.current?.buttonSouth.wasPressedThisFrame == true;
#else
        public static bool LeavePressed => Input.GetKeyDown(KeyCode.Escape) || Input.GetKeyDown(KeyCode.JoystickButton1);

        private static bool TalkKey => Input.GetKeyDown(KeyCode.E);

        private static bool TalkButton => Input.GetKeyDown(KeyCode.JoystickButton0);
#endif

        public static bool TalkPressed()
        {
            if (!TalkKey && !TalkButton) return false;
            UsesGamepad = TalkButton;
            return true;
        }

        public static void RequireEventSystem()
        {
            if (EventSystem.current == null) _ = new GameObject("EventSystem", typeof(EventSystem), typeof(InputModule));
        }
    }
}
