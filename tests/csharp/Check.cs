using System;

static class Check
{
    public static void That(bool holds, string claim)
    {
        if (!holds)
        {
            throw new Exception("It is not so that " + claim);
        }
    }

    public static T Throws<T>(Action action) where T : Exception
    {
        try
        {
            action();
        }
        catch (T error)
        {
            return error;
        }
        throw new Exception("There was no " + typeof(T).Name);
    }

    public static bool Near(float a, float b) => Math.Abs(a - b) < 1e-3f;
}
