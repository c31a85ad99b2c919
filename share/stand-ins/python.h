// Stands in for the part of Python.h with which an extension defines its module.
#pragma once
#pragma clang system_header

#include <assert.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct _object PyObject;
typedef long Py_ssize_t;
typedef PyObject *(*PyCFunction)(PyObject *, PyObject *);
struct PyMethodDef { const char *ml_name; PyCFunction ml_meth; int ml_flags; const char *ml_doc; };
struct PyModuleDef {
  int m_base;
  const char *m_name, *m_doc;
  Py_ssize_t m_size;
  struct PyMethodDef *m_methods;
  void *m_slots, *m_traverse, *m_clear, *m_free;
};
extern PyObject *Py_None, *PyExc_RuntimeError, *PyExc_TypeError, *PyExc_ValueError;
PyObject *PyModule_Create(struct PyModuleDef *);
PyObject *Py_BuildValue(const char *, ...);
PyObject *PyLong_FromLong(long);
long PyLong_AsLong(PyObject *);
int PyArg_ParseTuple(PyObject *, const char *, ...);
void PyErr_SetString(PyObject *, const char *);
void Py_INCREF(PyObject *);
void Py_DECREF(PyObject *);

#define PyModuleDef_HEAD_INIT 0
#define METH_VARARGS 1
#define METH_KEYWORDS 2
#define METH_NOARGS 4
#define Py_RETURN_NONE return Py_None
#define Py_BEGIN_ALLOW_THREADS {
#define Py_END_ALLOW_THREADS }
#define PyMODINIT_FUNC extern "C" PyObject *
