using UnityEngine.EventSystems;
using UnityEngine.InputSystem.Controls;

namespace UnityEngine.InputSystem.Controls
{
    public class ButtonControl
    {
        public extern bool wasPressedThisFrame { get; }
    }

    public class KeyControl : ButtonControl { }
}

namespace UnityEngine.InputSystem
{
    public class Keyboard
    {
        public static extern Keyboard current { get; }
        public extern KeyControl eKey { get; }
        public extern KeyControl escapeKey { get; }
    }

    public class Gamepad
    {
        public static extern Gamepad current { get; }
        public extern ButtonControl buttonEast { get; }
        public extern ButtonControl buttonSouth { get; }
    }
}

namespace UnityEngine.InputSystem.UI
{
    public class InputSystemUIInputModule : BaseInputModule { }
}
