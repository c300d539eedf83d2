// The declarations of the Unity types that the package uses, and no behaviour: they are compiled against, never run.
using System;

namespace UnityEngine
{
    public class Object
    {
        public extern string name { get; set; }
        public static extern void Destroy(Object obj);
        public static extern void DontDestroyOnLoad(Object target);
        public static extern T FindAnyObjectByType<T>() where T : Object;
        public static extern T Instantiate<T>(T original) where T : Object;
        public static extern T Instantiate<T>(T original, Transform parent) where T : Object;
    }

    public sealed class GameObject : Object
    {
        public extern GameObject(string name);
        public extern GameObject(string name, params Type[] components);
        public extern Transform transform { get; }
        public extern bool activeSelf { get; }
        public static extern GameObject CreatePrimitive(PrimitiveType type);
        public static extern GameObject FindWithTag(string tag);
        public extern T AddComponent<T>() where T : Component;
        public extern T GetComponent<T>();
        public extern void SetActive(bool value);
    }

    public class Component : Object
    {
        public extern Transform transform { get; }
        public extern GameObject gameObject { get; }
        public extern T GetComponent<T>();
        public extern bool TryGetComponent<T>(out T component);
        public extern T GetComponentInChildren<T>();
        public extern T GetComponentInChildren<T>(bool includeInactive);
    }

    public class Behaviour : Component
    {
        public extern bool enabled { get; set; }
        public extern bool isActiveAndEnabled { get; }
    }

    public class MonoBehaviour : Behaviour
    {
        public extern System.Threading.CancellationToken destroyCancellationToken { get; }
    }

    public class ScriptableObject : Object
    {
        public static extern T CreateInstance<T>() where T : ScriptableObject;
    }

    public class Transform : Component
    {
        public extern Vector3 position { get; set; }
        public extern Vector3 forward { get; set; }
        public extern Vector3 localScale { get; set; }
        public extern Vector3 lossyScale { get; }
        public extern Transform parent { get; set; }
        public extern void LookAt(Vector3 worldPosition);
        public extern void Rotate(Vector3 axis, float angle, Space relativeTo);
        public extern void SetParent(Transform p);
        public extern void SetParent(Transform parent, bool worldPositionStays);
    }

    public sealed class RectTransform : Transform
    {
        public extern Vector2 anchorMin { get; set; }
        public extern Vector2 anchorMax { get; set; }
        public extern Vector2 anchoredPosition { get; set; }
        public extern Vector2 sizeDelta { get; set; }
        public extern Vector2 pivot { get; set; }
    }

    public struct Vector2
    {
        public extern Vector2(float x, float y);
        public static extern Vector2 zero { get; }
    }

    public struct Vector3
    {
        public float x;
        public float y;
        public float z;
        public extern Vector3(float x, float y, float z);
        public static extern Vector3 up { get; }
        public static extern Vector3 zero { get; }
        public static extern float Distance(Vector3 a, Vector3 b);
        public static extern Vector3 operator +(Vector3 a, Vector3 b);
        public static extern Vector3 operator *(Vector3 a, float d);
    }

    public struct Color
    {
        public extern Color(float r, float g, float b);
        public extern Color(float r, float g, float b, float a);
        public static extern Color clear { get; }
    }

    public struct Rect { }

    public struct Bounds
    {
        public extern Bounds(Vector3 center, Vector3 size);
    }

    public struct Matrix4x4
    {
        public static extern Matrix4x4 Translate(Vector3 vector);
    }

    public struct Quaternion
    {
        public static extern Quaternion identity { get; }
    }

    public class RectOffset
    {
        public extern RectOffset(int left, int right, int top, int bottom);
    }

    public class Application
    {
        public static extern event Action quitting;
        public static extern string dataPath { get; }
        public static extern string persistentDataPath { get; }
    }

    public class Debug
    {
        public static extern void Log(object message);
        public static extern void LogError(object message);
        public static extern void LogError(object message, Object context);
        public static extern void LogException(Exception exception);
        public static extern void LogWarning(object message);
    }

    public class Time
    {
        public static extern int frameCount { get; }
        public static extern float unscaledDeltaTime { get; }
        public static extern float deltaTime { get; }
        public static extern float unscaledTime { get; }
        public static extern double unscaledTimeAsDouble { get; }
    }

    public class PlayerPrefs
    {
        public static extern int GetInt(string key);
        public static extern string GetString(string key);
        public static extern bool HasKey(string key);
        public static extern void SetInt(string key, int value);
        public static extern void SetString(string key, string value);
    }

    public class Input
    {
        public static extern bool GetKeyDown(KeyCode key);
    }

    public sealed class Camera : Behaviour
    {
        public static extern Camera main { get; }
        public extern Vector3 WorldToScreenPoint(Vector3 position);
    }

    public sealed class Canvas : Behaviour
    {
        public extern RenderMode renderMode { get; set; }
        public extern int sortingOrder { get; set; }
    }

    public class Animator : Behaviour
    {
        public extern void SetTrigger(string name);
    }

    public sealed class AudioClip : Object { }

    public sealed class AudioSource : Behaviour
    {
        public extern void PlayOneShot(AudioClip clip);
    }

    public class GUIContent
    {
        public extern string text { get; set; }
    }

    public sealed class GUILayoutOption { }

    public class GUILayout
    {
        public static extern bool Button(string text, params GUILayoutOption[] options);
        public static extern float HorizontalSlider(float value, float leftValue, float rightValue, params GUILayoutOption[] options);
        public static extern void Label(string text, params GUILayoutOption[] options);
    }

    public enum KeyCode { E, Escape, JoystickButton0, JoystickButton1 }

    public enum PrimitiveType { Capsule, Cube, Cylinder }

    public enum RenderMode { ScreenSpaceOverlay }

    public enum RuntimeInitializeLoadType { SubsystemRegistration }

    public enum Space { World }

    public enum TextAnchor { MiddleLeft }

    public sealed class AddComponentMenu : Attribute
    {
        public extern AddComponentMenu(string menuName);
    }

    public sealed class CreateAssetMenuAttribute : Attribute
    {
        public extern string menuName { get; set; }
    }

    public class DefaultExecutionOrder : Attribute
    {
        public extern DefaultExecutionOrder(int order);
    }

    public sealed class DisallowMultipleComponent : Attribute { }

    public abstract class PropertyAttribute : Attribute { }

    public class HeaderAttribute : PropertyAttribute
    {
        public extern HeaderAttribute(string header);
    }

    public sealed class RangeAttribute : PropertyAttribute
    {
        public extern RangeAttribute(float min, float max);
    }

    public class TooltipAttribute : PropertyAttribute
    {
        public extern TooltipAttribute(string tooltip);
    }

    public sealed class RequireComponent : Attribute
    {
        public extern RequireComponent(Type requiredComponent);
    }

    public class RuntimeInitializeOnLoadMethodAttribute : Attribute
    {
        public extern RuntimeInitializeOnLoadMethodAttribute(RuntimeInitializeLoadType loadType);
    }

    public sealed class SerializeField : Attribute { }
}

namespace UnityEngine.Events
{
    public delegate void UnityAction();

    public delegate void UnityAction<T0>(T0 arg0);

    public class UnityEvent
    {
        public extern void AddListener(UnityAction call);
        public extern void RemoveListener(UnityAction call);
        public extern void Invoke();
    }

    public class UnityEvent<T0>
    {
        public extern void AddListener(UnityAction<T0> call);
        public extern void RemoveListener(UnityAction<T0> call);
        public extern void Invoke(T0 arg0);
    }

    public class UnityEvent<T0, T1>
    {
        public extern void Invoke(T0 arg0, T1 arg1);
    }
}
