using System;
using System.Collections.Generic;
using System.Net;
using System.Net.Sockets;
using System.Threading;

namespace Townsfolk
{
    /// <summary>
    /// Messages over a loopback socket. Only connecting blocks. A thread of its own reads and decodes, which is most of
    /// what a message costs, so a game frame pays only for taking it from a queue.
    /// </summary>
    internal sealed class Link : IDisposable
    {
        private const int WakeMicroseconds = 250_000;
        private const string Closed = "The connection to the sidecar closed.";

        private readonly Socket socket = new Socket(AddressFamily.InterNetwork, SocketType.Stream, ProtocolType.Tcp);
        private readonly Inbox inbox = new Inbox();
        private readonly Queue<byte[]> outbox = new Queue<byte[]>();
        private Thread reader;
        private int sentOfFirst;
        private volatile bool isReady;
        private volatile string fault;

        public bool IsReady => isReady;

        /// <summary>Why the link can no longer be used, once the messages that came before have been taken, or null.</summary>
        public string Fault => fault != null && inbox.IsEmpty ? fault : null;

        public void Connect(int port)
        {
            try
            {
                socket.Connect(IPAddress.Loopback, port);
                socket.NoDelay = true;
                socket.Blocking = false;
            }
            catch (SocketException error)
            {
                fault = $"The sidecar cannot be reached on port {port} ({error.Message}). A firewall may block it.";
                return;
            }
            outbox.Enqueue(Zmtp.Opening());
            Flush();
            (reader = new Thread(Read) { Name = "Townsfolk", IsBackground = true }).Start();
        }

        public void Send(byte[] body)
        {
            outbox.Enqueue(Zmtp.Frame(body));
            Flush();
        }

        /// <summary>Writes what the socket has room for. If that fails, the reader finds the connection closed.</summary>
        public void Flush()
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

        public bool TryRead(out Value message) => inbox.TryTake(out message);

        /// <summary>Waits for the reader to end, since a thread left in a system call can hang Unity's domain reload.</summary>
        public void Dispose()
        {
            fault ??= Closed;
            reader?.Join();
            socket.Dispose();
        }

        private void Read()
        {
            var zmtp = new Zmtp();
            try
            {
                while (fault == null)
                {
                    // Left unread, the socket fills, and the sidecar drops what can be dropped.
                    if (inbox.IsFull) Thread.Sleep(10);
                    if (inbox.IsFull || !socket.Poll(WakeMicroseconds, SelectMode.SelectRead)) continue;
                    ArraySegment<byte> space = zmtp.Space();
                    int count = socket.Receive(space.Array, space.Offset, space.Count, SocketFlags.None, out SocketError error);
                    if (error == SocketError.Success && count > 0) zmtp.Filled(count);
                    else if (error != SocketError.WouldBlock) fault = Closed;
                    while (zmtp.TryRead(out Value message)) inbox.Add(message);
                    isReady = zmtp.IsReady;
                }
            }
            catch (Exception error) when (error is TownsfolkException or SocketException)
            {
                fault = error.Message;
            }
        }
    }
}
