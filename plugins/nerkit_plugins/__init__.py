"""The bundled components. They use only what any third party's plugin may."""
