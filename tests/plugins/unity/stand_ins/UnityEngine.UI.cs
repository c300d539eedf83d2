using UnityEngine.Events;
using UnityEngine.EventSystems;

namespace UnityEngine.EventSystems
{
    public abstract class UIBehaviour : MonoBehaviour { }

    public class EventSystem : UIBehaviour
    {
        public static extern EventSystem current { get; set; }
        public extern BaseInputModule currentInputModule { get; }
        public extern GameObject currentSelectedGameObject { get; }
        public extern void SetSelectedGameObject(GameObject selected);
    }

    public class BaseInput : UIBehaviour
    {
        public virtual extern string compositionString { get; }
    }

    public abstract class BaseInputModule : UIBehaviour
    {
        public extern BaseInput input { get; }
    }

    public class StandaloneInputModule : BaseInputModule { }
}

namespace UnityEngine.UI
{
    public abstract class Graphic : UIBehaviour
    {
        public virtual extern Color color { get; set; }
    }

    public class Image : Graphic { }

    public class GraphicRaycaster : UIBehaviour { }

    public class RectMask2D : UIBehaviour { }

    public struct ColorBlock
    {
        public extern Color selectedColor { get; set; }
    }

    public class Selectable : UIBehaviour
    {
        public extern ColorBlock colors { get; set; }
        public extern bool interactable { get; set; }
    }

    public class Button : Selectable
    {
        public extern ButtonClickedEvent onClick { get; set; }

        public class ButtonClickedEvent : UnityEvent { }
    }

    public class CanvasScaler : UIBehaviour
    {
        public extern ScaleMode uiScaleMode { get; set; }
        public extern Vector2 referenceResolution { get; set; }
        public extern ScreenMatchMode screenMatchMode { get; set; }

        public enum ScaleMode { ScaleWithScreenSize }

        public enum ScreenMatchMode { Expand }
    }

    public class ContentSizeFitter : UIBehaviour
    {
        public extern FitMode verticalFit { get; set; }

        public enum FitMode { PreferredSize }
    }

    public class LayoutElement : UIBehaviour
    {
        public virtual extern float preferredWidth { get; set; }
        public virtual extern float preferredHeight { get; set; }
        public virtual extern float flexibleWidth { get; set; }
        public virtual extern int layoutPriority { get; set; }
    }

    public abstract class LayoutGroup : UIBehaviour
    {
        public extern RectOffset padding { get; set; }
        public extern TextAnchor childAlignment { get; set; }
    }

    public abstract class HorizontalOrVerticalLayoutGroup : LayoutGroup
    {
        public extern float spacing { get; set; }
        public extern bool childControlWidth { get; set; }
        public extern bool childControlHeight { get; set; }
        public extern bool childForceExpandWidth { get; set; }
        public extern bool childForceExpandHeight { get; set; }
    }

    public class HorizontalLayoutGroup : HorizontalOrVerticalLayoutGroup { }

    public class VerticalLayoutGroup : HorizontalOrVerticalLayoutGroup { }

    public class ScrollRect : UIBehaviour
    {
        public extern RectTransform content { get; set; }
        public extern bool horizontal { get; set; }
        public extern MovementType movementType { get; set; }
        public extern float scrollSensitivity { get; set; }
        public extern float verticalNormalizedPosition { get; set; }

        public enum MovementType { Clamped }
    }
}
