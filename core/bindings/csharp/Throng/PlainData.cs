using System;
using System.Linq;
using System.Reflection;
using System.Runtime.InteropServices;

namespace Throng
{
    // The runtime may write into a T only if that is made of numbers, so that no reference can be overwritten.
    static class PlainData<T> where T : struct
    {
        // In bytes; 0 if T holds anything but numbers.
        public static readonly int Size = IsPlain(typeof(T)) ? Marshal.SizeOf(Underlying(typeof(T))) : 0;

        static Type Underlying(Type type) => type.IsEnum ? Enum.GetUnderlyingType(type) : type;

        static bool IsPlain(Type type)
        {
            if (Underlying(type).IsPrimitive)
            {
                return type != typeof(bool) && type != typeof(char); // marshalling gives these other sizes
            }
            const BindingFlags all = BindingFlags.Instance | BindingFlags.Public | BindingFlags.NonPublic;
            return type.IsValueType && !type.IsAutoLayout &&
                   type.GetFields(all).All(field => IsPlain(field.FieldType));
        }
    }
}
