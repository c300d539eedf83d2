using System;
using System.Collections.Generic;
using System.Net;
using System.Net.Sockets;

namespace Townsfolk
{
    /// <summary>Messages over a loopback socket. Only connecting blocks.</summary>
    internal sealed class Link : IDisposable
    {
        private readonly Socket socket = new Socket(AddressFamily.InterNetwork, SocketType.Stream, ProtocolType.Tcp);
        private readonly Zmtp zmtp = new Zmtp();
        private readonly Queue<byte[]> outbox = new Queue<byte[]>();
        private int sentOfFirst;

        public bool IsReady => zmtp.IsReady;

        /// <summary>Why the link can no longer be used, or null.</summary>
        public string Fault { get; private set; }

        public void Connect(int port)
        {
            try
            {
                socket.Connect(IPAddress.Loopback, port);
                socket.NoDelay = true;
                socket.Blocking = false;
                outbox.Enqueue(Zmtp.Opening());
            }
            catch (SocketException error)
            {
                Fault = $"The sidecar cannot be reached on port {port} ({error.Message}). A firewall may block it.";
            }
        }

        public void Send(byte[] body)
        {
            outbox.Enqueue(Zmtp.Frame(body));
            Flush();
        }

        /// <summary>Writes what waits, and reads once, which bounds the work of one game frame.</summary>
        public void Pump()
        {
            Flush();
            ArraySegment<byte> space = zmtp.Space();
            int count = socket.Receive(space.Array, space.Offset, space.Count, SocketFlags.None, out SocketError error);
            if (error == SocketError.Success && count > 0) zmtp.Filled(count);
            else if (error != SocketError.WouldBlock) Fault ??= "The connection to the sidecar closed.";
        }

        public bool TryRead(out Value message)
        {
            try
            {
                return zmtp.TryRead(out message);
            }
            catch (TownsfolkException error)
            {
                Fault = error.Message;
                message = default;
                return false;
            }
        }

        public void Dispose() => socket.Dispose();

        // A write that fails is left for the next read to report, after the messages that arrived before it.
        private void Flush()
        {
            while (outbox.Count > 0)
            {
                byte[] frame = outbox.Peek();
                int left = frame.Length - sentOfFirst;
                sentOfFirst += Math.Max(0, socket.Send(frame, sentOfFirst, left, SocketFlags.None, out SocketError _));
                if (sentOfFirst < frame.Length) return;
                outbox.Dequeue();
                sentOfFirst = 0;
            }
        }
    }
}
