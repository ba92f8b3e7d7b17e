using System;

namespace Throng
{
    /// <summary>The codes of throng.h.</summary>
    public enum Result { Ok, Null, Value, NotFound, ShortBuffer, Document, Mismatch, Memory, Internal }

    /// <summary>The runtime has refused a call, which then has changed nothing. The message gives the cause.</summary>
    public sealed class ThrongException : Exception
    {
        public ThrongException(Result code, string message) : base(message)
        {
            Code = code;
        }

        public Result Code { get; }
    }
}
