using System;
using System.Runtime.InteropServices;
using System.Text;

namespace Throng
{
    // The runtime's text is UTF-8 on every system, which the default marshalling of strings is not.
    static class Utf8
    {
        public static byte[] Of(string text) => Encoding.UTF8.GetBytes(text);

        public static byte[] EndedWithZero(string name)
        {
            if (Array.IndexOf(Of(name), (byte)0) >= 0)
            {
                throw new ArgumentException("A name cannot hold the character zero.", nameof(name));
            }
            return Of(name + "\0");
        }

        public static string Read(byte[] bytes) => Encoding.UTF8.GetString(bytes, 0, Array.IndexOf(bytes, (byte)0));

        public static string Read(IntPtr text)
        {
            int size = 0;
            while (Marshal.ReadByte(text, size) != 0)
            {
                ++size;
            }
            var bytes = new byte[size];
            Marshal.Copy(text, bytes, 0, size);
            return Encoding.UTF8.GetString(bytes);
        }
    }
}
