using System.Collections.Generic;

namespace UnityEngine.AI
{
    public sealed class NavMeshAgent : Behaviour
    {
        public extern int agentTypeID { get; set; }
        public extern int areaMask { get; set; }
        public extern float baseOffset { get; set; }
        public extern OffMeshLinkData currentOffMeshLinkData { get; }
        public extern float height { get; set; }
        public extern bool isOnNavMesh { get; }
        public extern bool isOnOffMeshLink { get; }
        public extern bool isStopped { get; set; }
        public extern float stoppingDistance { get; set; }
        public extern bool CalculatePath(Vector3 targetPosition, NavMeshPath path);
        public extern void ResetPath();
        public extern bool SetDestination(Vector3 target);
    }

    public sealed class NavMeshPath
    {
        public extern Vector3[] corners { get; }
    }

    public static class NavMesh
    {
        public static extern NavMeshDataInstance AddNavMeshData(NavMeshData navMeshData);
        public static extern NavMeshBuildSettings GetSettingsByIndex(int index);
        public static extern bool SamplePosition(Vector3 sourcePosition, out NavMeshHit hit, float maxDistance, NavMeshQueryFilter filter);
    }

    public static class NavMeshBuilder
    {
        public static extern NavMeshData BuildNavMeshData(
            NavMeshBuildSettings buildSettings, List<NavMeshBuildSource> sources, Bounds localBounds, Vector3 position, Quaternion rotation);
    }

    public sealed class NavMeshData : Object { }

    public struct NavMeshDataInstance
    {
        public extern void Remove();
    }

    public struct NavMeshBuildSettings { }

    public struct NavMeshBuildSource
    {
        public extern NavMeshBuildSourceShape shape { get; set; }
        public extern Vector3 size { get; set; }
        public extern Matrix4x4 transform { get; set; }
    }

    public enum NavMeshBuildSourceShape { Box }

    public struct NavMeshHit
    {
        public extern Vector3 position { get; set; }
    }

    public struct NavMeshQueryFilter
    {
        public extern int agentTypeID { get; set; }
        public extern int areaMask { get; set; }
    }

    public struct OffMeshLinkData
    {
        public extern Vector3 endPos { get; }
    }
}
