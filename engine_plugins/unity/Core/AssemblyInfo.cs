using System.Runtime.CompilerServices;

[assembly: InternalsVisibleTo("Townsfolk.Tests")]
